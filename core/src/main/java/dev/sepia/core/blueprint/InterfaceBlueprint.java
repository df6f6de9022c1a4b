package dev.sepia.core.blueprint;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.declaration.Declaration;
import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.json.Fields;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An Interface that a Capsule is to own. One that came from outside is trusted only after {@link Blueprints#accept}.
 *
 * @param key what makes it the same Interface from one upgrade to the next
 */
public record InterfaceBlueprint(
        String key,
        String name,
        @Nullable Map<String, String> labels,
        InterfaceSpec spec,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<BindingProposal> bindings) {
    private static final int MAXIMUM_BINDINGS = 64;

    public InterfaceBlueprint {
        bindings = requireNonNullElse(bindings, List.of());
    }

    InterfaceBlueprint accepted(String field, Declarations declarations, PrincipalId installer) {
        String cleanKey = Fields.token(field + ".key", key);
        Declaration clean = declarations.check(field + ".", new Declaration(name, labels, spec));
        if (!clean.spec().feedingCapsules().isEmpty()) {
            throw Fields.invalid(
                    field + ".spec.inputs", "must not have a capsuleId: a blueprint maps its own Capsule's Outputs");
        }
        if (clean.spec().documentSchema() != null) {
            throw Fields.invalid(field + ".spec.documentSchema", "is not allowed in a blueprint");
        }
        String list = field + ".bindings";
        Fields.atMost(list, bindings, MAXIMUM_BINDINGS);
        List<BindingProposal> proposals =
                Fields.each(list, bindings, (entry, proposal) -> proposal.accepted(entry, installer, clean.spec()));
        Fields.distinct(list, proposals, "key", BindingProposal::key);
        Fields.distinct(list, proposals, "subject", proposal -> proposal.terms().subjectRef());
        return new InterfaceBlueprint(cleanKey, clean.name(), clean.labels(), clean.spec(), proposals);
    }

    Declaration declarationFor(CapsuleId capsule) {
        return new Declaration(name, labels, spec.fedBy(capsule));
    }
}
