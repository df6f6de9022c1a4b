package dev.sepia.core.oauth;

import dev.sepia.core.access.Scope;
import dev.sepia.core.error.ErrorCode;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The OAuth scopes that Sepia knows, and how much of the API each opens. */
public final class Scopes {
    public static final String OPENID = "openid";
    public static final String PROFILE = "profile";
    public static final String EMAIL = "email";
    public static final String OFFLINE_ACCESS = "offline_access";
    public static final String CAPSULES_READ = "capsules:read";
    public static final String CAPSULES_WRITE = "capsules:write";
    public static final String MCP_INVOKE = "mcp.invoke";
    /** Everything that the person may do, in every Workspace. Only the {@code sepia} command may ask for it. */
    public static final String ADMIN = "admin";

    public static final List<String> OF_APPS =
            List.of(OPENID, PROFILE, EMAIL, OFFLINE_ACCESS, CAPSULES_READ, CAPSULES_WRITE);
    public static final List<String> OF_GATEWAY = List.of(MCP_INVOKE, OFFLINE_ACCESS);
    public static final List<String> PUBLISHED =
            Stream.concat(OF_APPS.stream(), OF_GATEWAY.stream()).distinct().toList();

    private Scopes() {}

    /** Empty for a token that only says who the person is. The gateway's can write, as the control MCP lies behind it. */
    static Optional<Scope> inApi(Collection<String> scopes) {
        if (scopes.contains(ADMIN)) {
            return Optional.of(Scope.ADMIN);
        }
        if (scopes.contains(CAPSULES_WRITE) || scopes.contains(MCP_INVOKE)) {
            return Optional.of(Scope.WRITE);
        }
        return scopes.contains(CAPSULES_READ) ? Optional.of(Scope.READ) : Optional.empty();
    }

    /** In a fixed order and without repeats. */
    static List<String> checked(Collection<String> asked, List<String> allowed) {
        if (asked.isEmpty() || !allowed.containsAll(asked)) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "invalid_scope", "The scopes must be one or more of: " + String.join(", ", allowed) + ".");
        }
        return allowed.stream().filter(asked::contains).toList();
    }
}
