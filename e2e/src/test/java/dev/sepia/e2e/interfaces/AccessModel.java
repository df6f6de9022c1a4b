package dev.sepia.e2e.interfaces;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Who may invoke which MCP server, as the manual says it. It knows nothing of revisions, phases or the ledger. */
final class AccessModel {
    static final String INVOKE = "mcp.invoke";
    static final List<String> ROLES = List.of("viewer", "member", "admin");

    /** The role of each person who is a member. */
    final Map<String, String> roles = new HashMap<>();

    /** The lowest role that the Workspace's policy admits. Null while there is no policy. */
    String policyAdmits;

    enum Verdict {
        UNRESOLVED,
        NO_MEMBER,
        NO_BINDING,
        NO_PERMISSION,
        NOT_READY,
        REFUSED_BY_POLICY,
        ALLOWED
    }

    /** A person, or an app that acts for one under a subject of its own. */
    record User(String person, String subject) {
        boolean isApp() {
            return !person.equals(subject);
        }
    }

    static final class Capsule {
        final String id;
        final Map<String, String> outputs = new HashMap<>();
        boolean failed;
        boolean destroyed;

        Capsule(String id) {
            this.id = id;
        }

        boolean isWorking() {
            return !failed && !destroyed;
        }
    }

    /**
     * @param source the Capsule whose Output {@code endpoint} names, or null if {@code endpoint} is a literal
     * @param audience whether tokens can be issued for it
     * @param guarded whether it names the Workspace's policy
     */
    record Spec(String version, Capsule source, String endpoint, boolean audience, boolean guarded) {}

    record Grant(String path, String permission, String delivery, String version) {}

    /** One Interface. */
    static final class Server {
        final String name;
        final String path;

        /** Null if the Workspace owns it. */
        final Capsule owner;

        /** By a Principal's id, a pairwise subject or the name of a role. */
        final Map<String, Grant> grants = new TreeMap<>();

        Spec spec;
        boolean retired;

        Server(String name, String path, Capsule owner, Spec spec) {
            this.name = name;
            this.path = path;
            this.owner = owner;
            this.spec = spec;
        }

        Optional<String> endpoint() {
            if (isGone() || !backers().allMatch(Capsule::isWorking)) {
                return Optional.empty();
            }
            return Optional.ofNullable(
                            spec.source() == null
                                    ? spec.endpoint()
                                    : spec.source().outputs.get(spec.endpoint()))
                    .filter(url -> url.startsWith("http:"));
        }

        boolean isGone() {
            return retired || (owner != null && owner.destroyed);
        }

        boolean isEditable() {
            return !isGone() && backers().noneMatch(capsule -> capsule.failed && !capsule.destroyed);
        }

        private Stream<Capsule> backers() {
            return Stream.concat(Stream.ofNullable(owner), Stream.ofNullable(spec.source()));
        }
    }

    Verdict verdict(User user, Server server) {
        if (server.endpoint().isEmpty()) {
            return Verdict.UNRESOLVED;
        }
        String role = roles.get(user.person());
        if (role == null) {
            return Verdict.NO_MEMBER;
        }
        if (held(user, server).findAny().isEmpty()) {
            return Verdict.NO_BINDING;
        }
        if (held(user, server).noneMatch(grant -> grant.permission().equals(INVOKE))) {
            return Verdict.NO_PERMISSION;
        }
        if (ready(user, server).findAny().isEmpty()) {
            return Verdict.NOT_READY;
        }
        boolean admitted = !server.spec.guarded()
                || (policyAdmits != null && rolesFrom(policyAdmits).contains(role));
        return admitted ? Verdict.ALLOWED : Verdict.REFUSED_BY_POLICY;
    }

    boolean getsAToken(User user, Server server) {
        return verdict(user, server) == Verdict.ALLOWED
                && ready(user, server).anyMatch(grant -> grant.delivery().equals("oauth2"));
    }

    static List<String> rolesFrom(String lowest) {
        return ROLES.subList(ROLES.indexOf(lowest), ROLES.size());
    }

    private Stream<Grant> ready(User user, Server server) {
        return held(user, server)
                .filter(grant -> grant.permission().equals(INVOKE))
                .filter(grant -> grant.version().equals(server.spec.version()))
                .filter(grant -> grant.delivery().equals("none") || server.spec.audience());
    }

    private Stream<Grant> held(User user, Server server) {
        List<String> ofRole = user.isApp() ? List.of() : ROLES.subList(0, ROLES.indexOf(roles.get(user.person())) + 1);
        return Stream.concat(Stream.of(user.subject()), ofRole.stream())
                .flatMap(subject -> Stream.ofNullable(server.grants.get(subject)));
    }
}
