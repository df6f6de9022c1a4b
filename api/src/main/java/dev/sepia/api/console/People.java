package dev.sepia.api.console;

import dev.sepia.core.access.Member;
import dev.sepia.core.access.Members;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Turns the ids in records into the names by which a team knows its people. */
@Component
public class People {
    private static final int AT_ONCE = 500;

    private final Members members;

    People(Members members) {
        this.members = members;
    }

    /** Someone who has left, or whom only an app knows, stays an id. */
    public record Directory(Map<PrincipalId, String> names) {
        /** With nobody given, it was Sepia itself. */
        public String nameOf(@Nullable PrincipalId id) {
            return id == null ? "Sepia" : names.getOrDefault(id, id.value());
        }
    }

    public Directory named(Seat seat, Stream<@Nullable PrincipalId> ids) {
        return new Directory(members.names(
                seat.caller(), seat.workspaceId(), ids.filter(Objects::nonNull).collect(Collectors.toSet())));
    }

    /** Every member, by name, to choose from. */
    public List<Member> all(Seat seat) {
        var all = new ArrayList<Member>();
        String cursor = null;
        do {
            Page<Member> page = members.list(seat.caller(), seat.workspaceId(), new PageRequest(AT_ONCE, cursor));
            all.addAll(page.items());
            cursor = page.nextCursor();
        } while (cursor != null);
        all.sort(Comparator.comparing(Member::name, String.CASE_INSENSITIVE_ORDER));
        return all;
    }
}
