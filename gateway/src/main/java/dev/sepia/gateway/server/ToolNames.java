package dev.sepia.gateway.server;

import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Names that every MCP client accepts: at most 64 of {@code A-Z a-z 0-9 _ -}, as {@code <server>__<tool>}. */
public final class ToolNames {
    private static final String SEPARATOR = "__";
    private static final int MAX_LENGTH = 64;
    private static final int MAX_SERVER_LENGTH = 32;
    private static final int DIGEST_LENGTH = 8;
    private static final Pattern NOT_IN_TOOL = Pattern.compile("[^A-Za-z0-9_-]");
    private static final Pattern NOT_IN_SERVER = Pattern.compile("[^A-Za-z0-9-]+");

    private ToolNames() {}

    /** A name that has to be changed ends in a digest of the original, so it depends on no other tool. */
    public static String qualify(String server, String tool) {
        String name = server + SEPARATOR + NOT_IN_TOOL.matcher(tool).replaceAll("_");
        return name.length() <= MAX_LENGTH && !NOT_IN_TOOL.matcher(tool).find()
                ? name
                : withDigest(name, MAX_LENGTH, tool);
    }

    public static Optional<String> serverOf(String qualified) {
        int end = qualified.indexOf(SEPARATOR);
        return end < 0 ? Optional.empty() : Optional.of(qualified.substring(0, end));
    }

    /** The names that a server would like, best first. None holds the separator or ends in half of it. */
    static List<String> forServer(String ownerName, String interfaceName) {
        String both = ownerName + "-" + interfaceName;
        return List.of(
                serverName(interfaceName),
                serverName(both),
                serverName(withDigest(serverName(both), MAX_SERVER_LENGTH, ownerName + "/" + interfaceName)));
    }

    private static String serverName(String text) {
        String name = cut(NOT_IN_SERVER.matcher(text).replaceAll("_"), MAX_SERVER_LENGTH);
        return name.endsWith("_") ? name.substring(0, name.length() - 1) : name;
    }

    private static String withDigest(String name, int length, String original) {
        String digest =
                Hashing.sha256().hashString(original, StandardCharsets.UTF_8).toString();
        return cut(name, length - DIGEST_LENGTH - 1) + "_" + cut(digest, DIGEST_LENGTH);
    }

    private static String cut(String text, int length) {
        return text.substring(0, Math.min(text.length(), length));
    }
}
