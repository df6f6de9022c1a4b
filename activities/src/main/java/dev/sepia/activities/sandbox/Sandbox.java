package dev.sepia.activities.sandbox;

import com.google.common.collect.Maps;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.outbound.OutboundTrust;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts commands under their runner profile. */
public final class Sandbox {
    /** Where the guarded proxy listens inside profile {@code sandbox}. */
    public static final int PROXY_PORT = 3128;

    private static final Logger LOG = LoggerFactory.getLogger(Sandbox.class);
    private static final Set<String> KEPT_ON_HOST = Set.of("HOME", "PATH", "USER", "LOGNAME", "LANG", "TMPDIR", "TZ");
    private static final List<String> TRUST_VARIABLES =
            List.of("SSL_CERT_FILE", "GIT_SSL_CAINFO", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS");

    private final Bubblewrap bubblewrap;
    private final OutboundSettings outbound;
    private final @Nullable String authorities;

    public Sandbox(WorkerDirectory worker, Path proxySocket, OutboundSettings outbound, OutboundTrust trust) {
        this.bubblewrap = new Bubblewrap(worker.folder(""), proxySocket);
        this.outbound = outbound;
        this.authorities = outbound.caFile() == null ? null : trust.pem();
    }

    /** Starts the command as the Run's process of that name, unless there has been one already. */
    public SupervisedProcess start(RunDirectory run, String name, Command command) {
        require(command.profile());
        Map<String, String> environment = network(run, command);
        environment.putAll(command.environment());
        SupervisedProcess process = run.process(name);
        if (command.profile() == RunnerProfile.HOST) {
            Maps.filterKeys(System.getenv(), KEPT_ON_HOST::contains).forEach(environment::putIfAbsent);
            List<String> line = Stream.concat(Stream.of(command.program().toString()), command.arguments().stream())
                    .toList();
            process.start(line, command.folder(), environment, "");
        } else {
            // The environment is set inside only: a variable such as LD_PRELOAD must not act on bubblewrap itself.
            process.start(
                    bubblewrap.commandLine(command),
                    run.root(),
                    Map.of(),
                    bubblewrap.options(run, command, environment));
        }
        return process;
    }

    /** Whether every sandboxed module can read the file at this real path. */
    public static boolean shows(Path file) {
        return Bubblewrap.shows(file);
    }

    /** Throws, with the remedy, if this machine cannot run the profile. */
    public void require(RunnerProfile profile) {
        if (profile != RunnerProfile.HOST) {
            bubblewrap.selfTest();
        }
    }

    /** A worker without a sandbox still starts, because it can run profile {@code host}. */
    void reportSelfTest() {
        try {
            bubblewrap.selfTest();
        } catch (SepiaException e) {
            LOG.error(e.getMessage());
        }
    }

    private Map<String, String> network(RunDirectory run, Command command) {
        Map<String, String> environment = new HashMap<>();
        boolean guarded = command.profile() == RunnerProfile.SANDBOX;
        String proxy = guarded ? "http://127.0.0.1:" + PROXY_PORT : outbound.proxy();
        if (proxy != null && !proxy.isBlank()) {
            String direct = guarded ? "" : String.join(",", outbound.noProxy());
            Map.of("HTTP_PROXY", proxy, "HTTPS_PROXY", proxy, "NO_PROXY", direct)
                    .forEach((name, value) -> {
                        environment.put(name, value);
                        environment.put(name.toLowerCase(Locale.ROOT), value);
                    });
        }
        if (authorities != null) {
            Path bundle = run.given().resolve("authorities.pem");
            if (!Files.exists(bundle)) {
                UntrustedFiles.write(bundle, authorities);
            }
            TRUST_VARIABLES.forEach(name -> environment.put(name, run.seenFrom(command.profile(), bundle)));
        }
        return environment;
    }
}
