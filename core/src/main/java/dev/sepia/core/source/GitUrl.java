package dev.sepia.core.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Splitter;
import com.google.common.escape.Escaper;
import com.google.common.net.InetAddresses;
import com.google.common.net.PercentEscaper;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.storage.StoredAsText;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The address of a Git repository, or a prefix of such addresses, in one normal form: what Sepia compares is what Git
 * is given. No error repeats the typed text, because a token may be anywhere in it.
 */
public record GitUrl(@JsonValue String value) implements StoredAsText {
    private static final int MAX_LENGTH = 2048;
    private static final Pattern WITH_SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+]*)://([^/]*)(.*)");
    private static final Pattern SCP_LIKE = Pattern.compile("([^@/:]+@(?:\\[[^]]*]|[^@/:]+)):(.*)");
    private static final Pattern AUTHORITY =
            Pattern.compile("(?:(.*)@)?(\\[[0-9A-Fa-f:.]+]|[A-Za-z0-9][A-Za-z0-9._-]*)(?::([0-9]{1,5}))?");
    private static final Pattern SSH_USER = Pattern.compile("\\w[\\w.-]*");
    /** Servers disagree on what these segments mean, so they could reach a repository outside a prefix. */
    private static final Pattern UNCLEAR_SEGMENT = Pattern.compile("[. ]+|.*[/\\\\%;\\p{C}\\uFFFD].*", Pattern.DOTALL);

    private static final Escaper SEGMENT_ESCAPER = new PercentEscaper("-._~+=,", false);

    public enum Scheme {
        HTTPS(443),
        HTTP(80),
        SSH(22),
        FILE(0);

        private final int defaultPort;

        Scheme(int defaultPort) {
            this.defaultPort = defaultPort;
        }
    }

    public GitUrl {
        if (!Parts.of(value).toString().equals(value)) {
            throw invalid("is not in its normal form");
        }
    }

    /** Also takes {@code host/path} for HTTPS, {@code user@host:path} for SSH and an absolute path for a file. */
    @JsonCreator
    public static GitUrl parse(String typed) {
        return new GitUrl(Parts.of(typed.strip()).toString());
    }

    public Scheme scheme() {
        return Parts.of(value).scheme;
    }

    /** In lower case, an IPv6 address in brackets; empty for a file. */
    public String host() {
        return Parts.of(value).host;
    }

    public int port() {
        return Parts.of(value).port;
    }

    /** The decoded segments of the path. */
    public List<String> segments() {
        return Parts.of(value).segments;
    }

    @CanIgnoreReturnValue
    public GitUrl requireAllowedIn(InstallationMode mode) {
        if (mode != InstallationMode.DEVELOPMENT && (scheme() == Scheme.FILE || scheme() == Scheme.HTTP)) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "url_not_allowed", "Only `sepia dev` reads " + value + ". Use an https:// or SSH URL.");
        }
        return this;
    }

    /** Whether this is the prefix itself, with or without {@code .git}, or lies below it. Paths are case-sensitive. */
    public boolean isUnder(GitUrl prefix) {
        Parts mine = Parts.of(value);
        Parts theirs = Parts.of(prefix.value);
        if (mine.scheme != theirs.scheme || !mine.host.equals(theirs.host) || mine.port != theirs.port) {
            return false;
        }
        return mine.segments.size() > theirs.segments.size()
                ? mine.segments.subList(0, theirs.segments.size()).equals(theirs.segments)
                : mine.repositoryName().equals(theirs.repositoryName());
    }

    /** The candidate with the longest prefix that this is under. */
    public <T> Optional<T> closestOf(Stream<T> candidates, Function<T, GitUrl> prefix) {
        return candidates
                .filter(candidate -> isUnder(prefix.apply(candidate)))
                .max(Comparator.comparingInt(
                        candidate -> prefix.apply(candidate).segments().size()));
    }

    /** Reads a submodule's URL, which is relative to this one when it starts with {@code ./} or {@code ../}. */
    public GitUrl resolve(String submoduleUrl) {
        boolean relative = submoduleUrl.startsWith("./") || submoduleUrl.startsWith("../");
        return parse(relative ? value + "/" + submoduleUrl : submoduleUrl);
    }

    @Override
    public String toString() {
        return value;
    }

    static String percentDecoded(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw invalid("has a % that starts no escape sequence");
        }
    }

    static SepiaException invalid(String problem) {
        return ErrorCode.INVALID_ARGUMENT.exception(
                "invalid_url",
                "The Git URL " + problem + ". Give the address that `git clone` takes, such as"
                        + " https://git.example.com/team/app.git or git@git.example.com:team/app.git.");
    }

    static SepiaException holdsCredential() {
        return ErrorCode.INVALID_ARGUMENT.exception(
                "credential_in_url",
                "The Git URL seems to hold a user name, password or token. Remove that part, and store it as a Git"
                        + " credential.");
    }

    /** @param inHome whether the path starts in the SSH user's home directory, which only the scp-like form says */
    private record Parts(Scheme scheme, String user, String host, int port, boolean inHome, List<String> segments) {
        static Parts of(String text) {
            if (text.isEmpty() || text.length() > MAX_LENGTH) {
                throw invalid("must have 1 to " + MAX_LENGTH + " characters");
            }
            if (text.contains("?") || text.contains("#")) {
                throw invalid("cannot have a ? or # part");
            }
            Matcher url = WITH_SCHEME.matcher(text);
            if (url.matches()) {
                return of(schemeNamed(url.group(1)), url.group(2), false, url.group(3));
            }
            Matcher scp = SCP_LIKE.matcher(text);
            if (scp.matches()) {
                return of(Scheme.SSH, scp.group(1), !scp.group(2).startsWith("/"), scp.group(2));
            }
            if (text.startsWith("/")) {
                return of(Scheme.FILE, "", false, text);
            }
            String authority = text.split("/", 2)[0];
            if (!authority.contains(".") && !authority.contains(":")) {
                throw invalid("names no host");
            }
            return of(Scheme.HTTPS, authority, false, text.substring(authority.length()));
        }

        private static Parts of(Scheme scheme, String authority, boolean inHome, String path) {
            List<String> segments = segmentsOf(path);
            if (scheme == Scheme.FILE) {
                if (segments.isEmpty() || !(authority.isEmpty() || authority.equalsIgnoreCase("localhost"))) {
                    throw invalid("needs an absolute path after file://");
                }
                return new Parts(scheme, "", "", 0, false, segments);
            }
            if (segments.stream().anyMatch(segment -> segment.contains("@"))) {
                throw invalid("cannot have an @ in its path: a ref or a credential is given separately");
            }
            Matcher server = AUTHORITY.matcher(authority);
            if (!server.matches()) {
                throw invalid("has no valid host and port");
            }
            String host = server.group(2).toLowerCase(Locale.ROOT);
            int port = server.group(3) == null ? scheme.defaultPort : Integer.parseInt(server.group(3));
            if (port == 0 || port > 65535 || (host.startsWith("[") && !InetAddresses.isUriInetAddress(host))) {
                throw invalid("has no valid host and port");
            }
            if (scheme == Scheme.HTTP && !OutboundGuard.isLoopback(host)) {
                throw invalid("uses plain HTTP, which anyone on the way could alter");
            }
            if (inHome && !segments.isEmpty() && segments.getFirst().startsWith("-")) {
                throw invalid("has a path that starts with a dash");
            }
            String user = userOf(scheme, server.group(1), segments);
            return new Parts(scheme, user, host, port, inHome && !segments.isEmpty(), segments);
        }

        private static Scheme schemeNamed(String name) {
            return switch (name.toLowerCase(Locale.ROOT)) {
                case "https", "git+https" -> Scheme.HTTPS;
                case "http" -> Scheme.HTTP;
                case "ssh", "git+ssh" -> Scheme.SSH;
                case "file" -> Scheme.FILE;
                default -> throw invalid("uses a protocol other than HTTPS or SSH");
            };
        }

        private static String userOf(Scheme scheme, @Nullable String user, List<String> segments) {
            if (user == null) {
                return "";
            }
            if (scheme == Scheme.SSH && SSH_USER.matcher(user).matches()) {
                return user;
            }
            // The clone buttons of Azure DevOps and Bitbucket repeat the owner before the host. That is no token.
            if (scheme != Scheme.SSH && !segments.isEmpty() && user.equalsIgnoreCase(segments.getFirst())) {
                return "";
            }
            throw holdsCredential();
        }

        private static List<String> segmentsOf(String path) {
            List<String> segments = new ArrayList<>();
            for (String encoded : Splitter.on('/').omitEmptyStrings().split(path)) {
                String segment = percentDecoded(encoded);
                if (segment.equals("..") && !segments.isEmpty()) {
                    segments.removeLast();
                } else if (!UNCLEAR_SEGMENT.matcher(segment).matches()) {
                    segments.add(segment);
                } else if (!segment.equals(".")) {
                    throw invalid("has a path that servers read in different ways");
                }
            }
            return List.copyOf(segments);
        }

        String repositoryName() {
            return String.join("/", segments).replaceFirst("\\.git$", "");
        }

        @Override
        public String toString() {
            String server = (user.isEmpty() ? "" : user + "@") + host + (port == scheme.defaultPort ? "" : ":" + port);
            String path = segments.stream().map(SEGMENT_ESCAPER::escape).collect(Collectors.joining("/"));
            return inHome
                    ? server + ":" + path
                    : scheme.name().toLowerCase(Locale.ROOT) + "://" + server + (path.isEmpty() ? "" : "/" + path);
        }
    }
}
