package dev.sepia.api.console;

import dev.sepia.core.access.Members;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.binding.Subject;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts names to the ids on one page. Someone who is no longer a member stays an id. */
public final class MemberNames {
    private final Members members;
    private final Seat seat;
    private final Map<PrincipalId, String> known = new HashMap<>();

    public MemberNames(Members members, Seat seat) {
        this.members = members;
        this.seat = seat;
    }

    /** Sepia itself acts where no person does. */
    public String of(@Nullable PrincipalId person) {
        return person == null ? "Sepia" : known.computeIfAbsent(person, this::lookUp);
    }

    public String of(Subject subject) {
        return switch (subject.kind()) {
            case PRINCIPAL -> of(new PrincipalId(subject.id()));
            case ROLE -> "Every " + subject.id() + (subject.id().equals(Role.OWNER.wireName()) ? "" : " and above");
            case SERVICE_ACCOUNT, CAPSULE, RESOURCE -> subject.id();
        };
    }

    private String lookUp(PrincipalId person) {
        return members.holds(seat.workspaceId(), person, Role.VIEWER)
                ? members.get(seat.caller(), seat.workspaceId(), person).name()
                : person.value();
    }
}
