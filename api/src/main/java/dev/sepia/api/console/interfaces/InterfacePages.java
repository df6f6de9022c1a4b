package dev.sepia.api.console.interfaces;

import com.google.common.base.Splitter;
import dev.sepia.api.console.Console;
import dev.sepia.api.console.MemberNames;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.core.access.Member;
import dev.sepia.core.access.Members;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.binding.Bindings;
import dev.sepia.core.binding.Delivery;
import dev.sepia.core.binding.Explanations;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.binding.Terms;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceFilter;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.Interfaces;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.interfaces.OwnerNames;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@PageController
@RequestMapping(Seat.PATH)
class InterfacePages {
    private final Interfaces interfaces;
    private final Bindings bindings;
    private final Explanations explanations;
    private final OwnerNames ownerNames;
    private final Members members;
    private final Console console;

    InterfacePages(
            Interfaces interfaces,
            Bindings bindings,
            Explanations explanations,
            OwnerNames ownerNames,
            Members members,
            Console console) {
        this.interfaces = interfaces;
        this.bindings = bindings;
        this.explanations = explanations;
        this.ownerNames = ownerNames;
        this.members = members;
        this.console = console;
    }

    @GetMapping("/interfaces")
    ModelAndView list(Seat seat, PageRequest page) {
        return list(seat, page, false);
    }

    @GetMapping("/interfaces/{id}")
    ModelAndView show(Seat seat, @PathVariable InterfaceId id, PageRequest page) {
        return console.show(seat, "console/interfaces/interface", parameters(seat, id, page));
    }

    /** {@code subject} is {@code ROLE:member} or {@code PRINCIPAL:} and an id. */
    @PostMapping("/interfaces/{id}")
    ModelAndView grant(
            Seat seat,
            @PathVariable InterfaceId id,
            PageRequest page,
            @RequestParam String subject,
            @RequestParam String permissions,
            @RequestParam String delivery) {
        var terms = new Terms(
                new Subject(
                        subject.startsWith("ROLE:") ? Subject.Kind.ROLE : Subject.Kind.PRINCIPAL,
                        subject.substring(subject.indexOf(':') + 1)),
                Splitter.onPattern("[,\\s]").omitEmptyStrings().splitToList(permissions),
                new Delivery(delivery, null, null));
        try {
            var _ = bindings.grant(seat.caller(), id, terms);
            return console.done(seat, "/interfaces/" + id, "Granted.");
        } catch (SepiaException refusal) {
            return console.showAgain(seat, refusal, "console/interfaces/interface", parameters(seat, id, page));
        }
    }

    @PostMapping("/interfaces/{id}/bindings/{binding}/revoke")
    ModelAndView revoke(Seat seat, @PathVariable InterfaceId id, @PathVariable BindingId binding) {
        return console.attempt(
                seat,
                "/interfaces/" + id,
                "Revoked. No later call passes through this binding.",
                () -> bindings.revoke(seat.caller(), id, binding));
    }

    @GetMapping("/why")
    ModelAndView chooseWhatToExplain(Seat seat, PageRequest page) {
        return list(seat, page, true);
    }

    @GetMapping(path = "/why", params = "interface")
    ModelAndView why(
            Seat seat,
            @RequestParam("interface") InterfaceId id,
            @RequestParam(defaultValue = "") String principal,
            @RequestParam(defaultValue = "") String permission) {
        PrincipalId who = principal.isBlank() ? seat.caller().principalId() : new PrincipalId(principal.strip());
        var parameters =
                new HashMap<String, Object>(Map.of("target", here(seat, id), "who", who, "members", everyMember(seat)));
        try {
            parameters.put(
                    "explanation",
                    explanations.explain(seat.caller(), id, who, permission.isBlank() ? null : permission));
            return console.show(seat, "console/interfaces/why", parameters);
        } catch (SepiaException refusal) {
            return console.showAgain(seat, refusal, "console/interfaces/why", parameters);
        }
    }

    private ModelAndView list(Seat seat, PageRequest request, boolean asking) {
        Page<Interface> page =
                interfaces.list(seat.caller(), InterfaceFilter.ofType(seat.workspaceId(), null), request);
        return console.show(
                seat,
                "console/interfaces/list",
                Map.of(
                        "page", page,
                        "asking", asking,
                        "owners",
                                page.items().stream()
                                        .map(Interface::owner)
                                        .distinct()
                                        .collect(Collectors.toMap(owner -> owner, this::nameOf))));
    }

    private Map<String, ?> parameters(Seat seat, InterfaceId id, PageRequest page) {
        Interface target = here(seat, id);
        return Map.of(
                "target", target,
                "names", new MemberNames(members, seat),
                "owner", nameOf(target.owner()),
                "bindings", bindings.list(seat.caller(), id, page),
                "members", everyMember(seat));
    }

    private Interface here(Seat seat, InterfaceId id) {
        Interface target = interfaces.get(seat.caller(), id);
        seat.requireHere(target.workspaceId());
        return target;
    }

    private String nameOf(Owner owner) {
        return owner.kind() == Owner.Kind.WORKSPACE ? "The Workspace" : ownerNames.of(owner);
    }

    /** By name, to choose from. */
    private List<Member> everyMember(Seat seat) {
        var all = new ArrayList<Member>();
        String cursor = null;
        do {
            Page<Member> page =
                    members.list(seat.caller(), seat.workspaceId(), new PageRequest(PageRequest.MAXIMUM_LIMIT, cursor));
            all.addAll(page.items());
            cursor = page.nextCursor();
        } while (cursor != null);
        all.sort(Comparator.comparing(Member::name, String.CASE_INSENSITIVE_ORDER));
        return all;
    }
}
