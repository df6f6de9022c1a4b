package dev.sepia.core.blueprint;

import dev.sepia.core.binding.Binding;
import dev.sepia.core.binding.Terms;
import dev.sepia.core.interfaces.Interface;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What a blueprint's proposals mean for the bindings of one Interface.
 *
 * @param overruled the keys of the proposals that a person's decision stands against
 */
record BindingUpgrade(List<Binding> withdrawn, List<Binding> granted, List<String> overruled) {
    /** @param existing the bindings that are not revoked, and those that a person revoked */
    static BindingUpgrade of(InterfaceBlueprint blueprint, Interface target, List<Binding> existing) {
        Map<Binding.Proposal, Terms> wanted = new LinkedHashMap<>();
        blueprint
                .bindings()
                .forEach(proposal ->
                        wanted.put(new Binding.Proposal(blueprint.key(), proposal.key()), proposal.terms()));
        List<Binding> withdrawn = existing.stream()
                .filter(binding -> binding.proposal() != null && !binding.isRevoked())
                .filter(binding -> !binding.terms().equals(wanted.get(binding.proposal()))
                        || !binding.wasGrantedFor(blueprint.spec()))
                .toList();
        List<Binding> remaining = existing.stream()
                .filter(binding -> !withdrawn.contains(binding))
                .toList();

        var granted = new ArrayList<Binding>();
        var overruled = new ArrayList<String>();
        wanted.forEach((proposal, terms) -> {
            if (remaining.stream().anyMatch(binding -> fulfils(binding, terms, blueprint))) {
                return;
            }
            Binding candidate = Binding.grant(target, terms, proposal);
            // The review approved a grant on what the blueprint declares, not on what an edit has made of it.
            if (candidate.wasGrantedFor(blueprint.spec())
                    && remaining.stream().noneMatch(binding -> standsAgainst(binding, candidate))) {
                granted.add(candidate);
            } else {
                overruled.add(proposal.key());
            }
        });
        return new BindingUpgrade(withdrawn, granted, overruled);
    }

    private static boolean fulfils(Binding binding, Terms terms, InterfaceBlueprint blueprint) {
        return !binding.isRevoked() && binding.terms().equals(terms) && binding.wasGrantedFor(blueprint.spec());
    }

    private static boolean standsAgainst(Binding binding, Binding candidate) {
        return binding.terms().subjectRef().equals(candidate.terms().subjectRef())
                || Objects.equals(binding.proposal(), candidate.proposal());
    }
}
