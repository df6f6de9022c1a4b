package dev.sepia.core.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.CaseFormat;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.json.Fields;
import java.util.List;
import java.util.stream.Stream;

/** Whom a binding is for. Only Principals use Interfaces: in their own name, or through a role that theirs includes. */
public record Subject(Kind kind, String id) {
    public enum Kind {
        @JsonProperty("Principal")
        PRINCIPAL,
        @JsonProperty("Role")
        ROLE,
        @JsonProperty("ServiceAccount")
        SERVICE_ACCOUNT,
        @JsonProperty("Capsule")
        CAPSULE,
        @JsonProperty("Resource")
        RESOURCE
    }

    /** Short enough for an index entry, in any script. */
    private static final int MAXIMUM_ID_BYTES = 1024;

    public static Subject of(PrincipalId principal) {
        return new Subject(Kind.PRINCIPAL, principal.value());
    }

    /** The subjects that a member stands for, the most specific first. */
    static List<Subject> standingFor(PrincipalId principal, Role role) {
        Stream<Subject> roles = List.of(Role.values()).reversed().stream()
                .filter(role::includes)
                .map(included -> new Subject(Kind.ROLE, included.wireName()));
        return Stream.concat(Stream.of(of(principal)), roles).toList();
    }

    /** The form of the column {@code interface_binding.subject}. */
    String key() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, kind.name()) + ":" + id;
    }

    Subject checked(String field) {
        String clean = Fields.text(field + ".id", id, Fields.MAXIMUM_TEXT);
        if (clean.getBytes(UTF_8).length > MAXIMUM_ID_BYTES) {
            throw Fields.invalid(field + ".id", "is longer than " + MAXIMUM_ID_BYTES + " bytes");
        }
        if (Fields.required(field + ".kind", kind) != Kind.ROLE) {
            return new Subject(kind, clean);
        }
        return Stream.of(Role.values())
                .map(Role::wireName)
                .filter(clean::equalsIgnoreCase)
                .map(role -> new Subject(kind, role))
                .findFirst()
                .orElseThrow(() -> Fields.invalid(field + ".id", "must be viewer, member, admin or owner"));
    }
}
