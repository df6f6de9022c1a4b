package dev.sepia.cli.server;

import com.google.common.collect.Maps;
import dev.sepia.activities.sandbox.Sandbox;
import dev.sepia.core.account.ProviderSettings;
import dev.sepia.core.installation.ControlMcp;
import dev.sepia.core.installation.TemporalSettings;
import dev.sepia.core.notice.WebhookSettings;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.outbound.OutboundTrust;
import dev.sepia.core.ownership.OwnershipSettings;
import dev.sepia.core.sealing.Keysets;
import dev.sepia.core.storage.DatabaseSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What production refuses to start with. It needs no connection, and names every problem at once. */
final class Preflight {
    /** @param endings of the settings' names */
    private record Shape(String endings, String value, String description) {}

    /** A setting has the first shape that its name fits. Spring would take a time limit of 30 for milliseconds. */
    private static final List<Shape> SHAPES = List.of(
            new Shape(
                    "GRACE|DRAIN_TIMEOUT",
                    "\\d{1,9}(ms|[smhd])",
                    "a whole number with a unit, as in 30s, 10m, 3h or 7d"),
            new Shape(
                    "TIMEOUT|TIME_LIMIT|LIFETIME|INTERVAL|RETENTION",
                    "[1-9]\\d{0,8}(ms|[smhd])",
                    "a whole number above 0 with a unit, as in 30s, 10m, 3h or 7d"),
            new Shape("REQUESTS|PROCESSES|CONNECTIONS|PER_MINUTE", "[1-9]\\d{0,8}", "a whole number above 0"),
            new Shape("CONCURRENCY", "\\d{1,9}", "a whole number"),
            new Shape("PORT", "[1-5]?\\d{1,4}|6[0-4]\\d{3}|65[0-4]\\d\\d|655[0-2]\\d|6553[0-5]", "a port, up to 65535"),
            new Shape("NETWORK_MIRROR", "https://\\S+", "an https URL"),
            new Shape("UI_URL", "https?://\\S+", "a URL"));

    private final Settings settings;
    private final List<String> problems = new ArrayList<>();

    private Preflight(Settings settings) {
        this.settings = settings;
    }

    static List<String> problems(Settings settings, boolean forWorker) {
        var preflight = new Preflight(settings);
        preflight.problems.addAll(Variables.misspellings(settings.variables()));
        preflight.check(preflight::keyset);
        preflight.check(() -> settings.of(DatabaseSettings.class));
        preflight.check(() -> settings.of(TemporalSettings.class));
        preflight.check(preflight::signIn);
        preflight.check(() -> settings.of(OwnershipSettings.class));
        preflight.check(() -> settings.of(ControlMcp.class));
        preflight.check(() -> new OutboundTrust(settings.of(OutboundSettings.class)));
        preflight.check(preflight::address);
        preflight.check(preflight::outbound);
        Maps.filterKeys(settings.variables(), Variables.SETTINGS::contains).forEach(preflight::shape);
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
                settings.publicUrl().isEmpty() && !OutboundGuard.isLoopback(host),
                "SEPIA_HOST is " + host
                        + ", but Sepia itself speaks plain HTTP. Put a TLS proxy before it, and set SEPIA_PUBLIC_URL to the proxy's https address.");
    }

    private void signIn() {
        refuseIf(
                settings.of(ProviderSettings.class).isConfigured()
                        && settings.text("sepia.public-url").isEmpty(),
                "Single sign-on needs SEPIA_PUBLIC_URL, to which the provider sends people back.");
    }

    private void outbound() {
        OutboundGuard guard = settings.guard();
        refuseIf(
                settings.of(OutboundSettings.class).allow().stream()
                        .anyMatch(entry -> entry.strip().endsWith("/0")),
                "SEPIA_OUTBOUND_ALLOW lets modules reach every address, cloud metadata included. List the ranges or hosts that they need.");
        settings.of(WebhookSettings.class).endpoint().ifPresent(guard::requireEndpoint);
    }

    private void shape(String name, String value) {
        SHAPES.stream()
                .filter(shape -> name.matches("SEPIA_(\\w+_)?(" + shape.endings() + ")"))
                .findFirst()
                .ifPresent(shape -> refuseIf(
                        !value.matches("(?i)" + shape.value()), name + " must be " + shape.description() + "."));
    }
}
