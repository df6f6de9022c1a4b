package dev.sepia.cli.server;

import com.google.common.net.InetAddresses;
import dev.sepia.activities.sandbox.Sandbox;
import dev.sepia.core.account.ProviderSettings;
import dev.sepia.core.installation.TemporalSettings;
import dev.sepia.core.notice.WebhookSettings;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.sealing.Keysets;
import dev.sepia.core.storage.DatabaseSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What production refuses to start with. It needs no connection, and names every problem at once. */
final class Preflight {
    private static final Pattern DURATION = Pattern.compile("SEPIA_\\w+_(TIMEOUT|TIME_LIMIT|LIFETIME|GRACE|INTERVAL)");
    private static final Pattern COUNT = Pattern.compile("SEPIA_\\w+_(REQUESTS|PROCESSES|CONNECTIONS|PER_MINUTE)");

    private final Settings settings;
    private final List<String> problems = new ArrayList<>();

    private Preflight(Settings settings) {
        this.settings = settings;
    }

    static List<String> problems(Settings settings, boolean forWorker) {
        var preflight = new Preflight(settings);
        preflight.check(preflight::keyset);
        preflight.check(() -> settings.of(DatabaseSettings.class));
        preflight.check(() -> settings.of(TemporalSettings.class));
        preflight.check(() -> settings.of(ProviderSettings.class));
        preflight.check(preflight::address);
        preflight.check(preflight::outbound);
        new TreeMap<>(settings.variables()).forEach((name, value) -> preflight.quantity(name, value.strip()));
        preflight.refuseIf(
                forWorker && settings.text("sepia.worker.directory").isEmpty(),
                "Set SEPIA_WORKER_DIRECTORY to a directory that lasts across restarts. It holds the state of applies in progress.");
        return preflight.problems;
    }

    private interface Check {
        void run() throws IOException;
    }

    private void check(Check check) {
        try {
            check.run();
        } catch (IOException | RuntimeException failure) {
            problems.add(Applications.cause(failure));
        }
    }

    private void refuseIf(boolean unsafe, String why) {
        if (unsafe) {
            problems.add(why);
        }
    }

    private void keyset() throws IOException {
        Path file = settings.keyset();
        Keysets.requireValid(file);
        Set<PosixFilePermission> mode = Files.getPosixFilePermissions(file);
        refuseIf(
                mode.contains(PosixFilePermission.OTHERS_READ) || mode.contains(PosixFilePermission.OTHERS_WRITE),
                "The keyset is open to every user of this machine. Run: chmod 600 " + file);
        refuseIf(
                Sandbox.shows(file.toRealPath()),
                "Every module could read " + file + " from its sandbox. Move it, for example to /etc/sepia.");
    }

    private void address() {
        String host = settings.text("sepia.host").orElse("localhost");
        refuseIf(
                settings.publicUrl().isEmpty() && !isLoopback(host),
                "SEPIA_HOST is " + host
                        + ", but Sepia itself speaks plain HTTP. Put a TLS proxy before it, and set SEPIA_PUBLIC_URL to the proxy's https address.");
    }

    private void outbound() {
        OutboundGuard guard = settings.guard();
        refuseIf(
                settings.of(OutboundSettings.class).allow().stream()
                        .anyMatch(entry -> entry.strip().endsWith("/0")),
                "SEPIA_OUTBOUND_ALLOW lets modules reach every address, cloud metadata included. List the ranges or hosts that they need.");
        settings.of(WebhookSettings.class).endpoint().ifPresent(guard::requireEndpoint);
    }

    /** Spring would take a bare number for milliseconds, and a time limit of 30 would stop every apply. */
    private void quantity(String name, String value) {
        refuseIf(
                DURATION.matcher(name).matches() && value.matches("\\d+"),
                "%s needs a unit, as in %2$ss, %2$sm, %2$sh or %2$sd.".formatted(name, value));
        refuseIf(
                COUNT.matcher(name).matches() && !value.matches("[1-9]\\d*"),
                name + " must be a whole number above 0.");
    }

    static boolean isLoopback(String host) {
        return host.equalsIgnoreCase("localhost")
                || (InetAddresses.isInetAddress(host)
                        && InetAddresses.forString(host).isLoopbackAddress());
    }
}
