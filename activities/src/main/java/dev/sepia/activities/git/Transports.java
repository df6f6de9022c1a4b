package dev.sepia.activities.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.net.InetAddresses;
import com.google.common.net.PercentEscaper;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.outbound.OperatorProxy;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundHttp;
import dev.sepia.core.outbound.OutboundTrust;
import dev.sepia.core.outbound.Route;
import dev.sepia.core.source.GitCredential;
import dev.sepia.core.source.GitUrl;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.core5.http.HttpHeaders;
import org.jspecify.annotations.Nullable;

/** Tells Git how to reach one URL. Git looks up no name and follows no redirect: it dials what the guard passed. */
final class Transports {
    private static final String REFS_PATH = "/info/refs";
    private static final String CREDENTIAL_HELPER =
            "!answer() { printf 'username=%s\\npassword=%s\\n' \"$SEPIA_GIT_USER\" \"$SEPIA_GIT_TOKEN\"; }; answer";

    private final InstallationMode mode;
    private final OutboundGuard guard;
    private final Supplier<String> authorities;
    private final OutboundHttp http;

    Transports(InstallationMode mode, OutboundGuard guard, OutboundTrust trust, OutboundHttp http) {
        this.mode = mode;
        this.guard = guard;
        this.authorities = Suppliers.memoize(trust::pem);
        this.http = http;
    }

    void requireAllowed(GitUrl url) {
        url.requireAllowedIn(mode);
    }

    GitEnvironment environmentFor(GitUrl url, @Nullable GitCredential credential, ScratchRepository repository)
            throws IOException {
        requireAllowed(url);
        GitEnvironment environment = new GitEnvironment();
        environment.variable("GIT_ALLOW_PROTOCOL", url.scheme().name().toLowerCase(Locale.ROOT));
        switch (url.scheme()) {
            case HTTPS, HTTP -> addHttp(environment, url, credential, repository);
            case SSH -> addSsh(environment, url, credential, repository);
            case FILE -> {}
        }
        return environment;
    }

    /** Where a remote that answered with a redirect has moved, if that is a repository. Git does not report it. */
    Optional<GitUrl> redirectOf(GitUrl url, @Nullable GitCredential credential, Duration timeLimit) {
        URI refs = URI.create(url + REFS_PATH + "?service=git-upload-pack");
        HttpGet request = new HttpGet(refs);
        if (credential instanceof GitCredential.Https https) {
            request.setHeader(HttpHeaders.AUTHORIZATION, "Basic " + basicAuthentication(https));
        }
        try {
            return http.once(
                            request,
                            timeLimit,
                            response -> Optional.ofNullable(response.getFirstHeader(HttpHeaders.LOCATION)))
                    .flatMap(header -> repositoryAt(refs, header.getValue()));
        } catch (IOException _) {
            throw GitFailures.interruptedTransfer(url);
        }
    }

    static String basicAuthentication(GitCredential.Https credential) {
        return Base64.getEncoder().encodeToString((credential.username() + ":" + credential.token()).getBytes(UTF_8));
    }

    private static Optional<GitUrl> repositoryAt(URI asked, String location) {
        try {
            String address = asked.resolve(location).toString().replaceFirst("\\?.*", "");
            return address.endsWith(REFS_PATH)
                            && (address.startsWith("https://") || address.startsWith(asked.getScheme() + "://"))
                    ? Optional.of(GitUrl.parse(address.substring(0, address.length() - REFS_PATH.length())))
                    : Optional.empty();
        } catch (IllegalArgumentException | SepiaException _) {
            return Optional.empty();
        }
    }

    private void addHttp(
            GitEnvironment environment, GitUrl url, @Nullable GitCredential credential, ScratchRepository repository)
            throws IOException {
        switch (route(url)) {
            case Route.Direct direct -> {
                String addresses = direct.addresses().stream()
                        .map(address -> InetAddresses.toUriString(address.getAddress()))
                        .collect(Collectors.joining(","));
                environment.setting("http.curloptResolve", "*:" + url.port() + ":" + addresses);
            }
            case Route.Proxied(OperatorProxy proxy) -> {
                environment.setting("http.proxy", urlOf(proxy));
                environment.setting("http.proxyAuthMethod", "basic");
            }
        }
        environment.setting("http.followRedirects", "false");
        environment.setting("http.lowSpeedLimit", "1");
        environment.setting("http.lowSpeedTime", "60");
        if (url.scheme() == GitUrl.Scheme.HTTPS) {
            environment.setting(
                    "http.sslCAInfo",
                    repository.write("authorities.pem", authorities.get()).toString());
        }
        if (credential instanceof GitCredential.Https https) {
            environment.variable("SEPIA_GIT_USER", https.username());
            environment.variable("SEPIA_GIT_TOKEN", https.token());
            String origin = url.scheme().name().toLowerCase(Locale.ROOT) + "://" + url.host() + ":" + url.port();
            environment.setting("credential." + origin + ".helper", CREDENTIAL_HELPER);
            environment.setting("http.proactiveAuth", "basic");
        }
    }

    private void addSsh(
            GitEnvironment environment, GitUrl url, @Nullable GitCredential credential, ScratchRepository repository)
            throws IOException {
        if (!(credential instanceof GitCredential.Ssh ssh)) {
            throw GitFailures.noCredential(url);
        }
        if (!(route(url) instanceof Route.Direct direct)) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "ssh_behind_proxy",
                    "SSH does not go through this installation's proxy. Use the repository's HTTPS URL, or have an"
                            + " operator add " + url.host() + " to sepia.outbound.no-proxy.");
        }
        Path key = repository.write("key", ssh.privateKey());
        Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------"));
        String name = url.host().replaceAll("[\\[\\]]", "");
        // With a configuration file of its own, ssh reads neither the user's nor the machine's.
        String configuration = """
                HostName %s
                HostKeyAlias %s
                StrictHostKeyChecking yes
                UserKnownHostsFile "%s"
                GlobalKnownHostsFile /dev/null
                UpdateHostKeys no
                User git
                IdentityFile "%s"
                IdentitiesOnly yes
                IdentityAgent none
                PreferredAuthentications publickey
                BatchMode yes
                ConnectTimeout 15
                ServerAliveInterval 20
                LogLevel ERROR
                """.formatted(
                        InetAddresses.toAddrString(direct.addresses().getFirst().getAddress()),
                        url.port() == 22 ? name : "[" + name + "]:" + url.port(),
                        forSsh(repository.write("known_hosts", ssh.knownHosts())),
                        forSsh(key));
        environment.variable(
                "SEPIA_SSH_CONFIG",
                repository.write("ssh_config", configuration).toString());
        environment.variable("GIT_SSH_COMMAND", "ssh -F \"$SEPIA_SSH_CONFIG\"");
        environment.variable("GIT_SSH_VARIANT", "ssh");
    }

    private static String forSsh(Path file) {
        return file.toString().replace("%", "%%");
    }

    private Route route(GitUrl url) {
        try {
            return guard.route(url.host(), url.port());
        } catch (SepiaException e) {
            // Here an unknown host is nearly always a typing mistake, which no automatic retry mends.
            throw e.reason().equals("unknown_host")
                    ? ErrorCode.INVALID_ARGUMENT.exception(e.reason(), e.getMessage())
                    : e;
        }
    }

    private static String urlOf(OperatorProxy proxy) {
        String credentials = proxy.credentials();
        String user = credentials == null
                ? ""
                : Splitter.on(':')
                        .limit(2)
                        .splitToStream(credentials)
                        .map(new PercentEscaper("-._~", false)::escape)
                        .collect(Collectors.joining(":", "", "@"));
        return "http://" + user + proxy.host() + ":" + proxy.port();
    }
}
