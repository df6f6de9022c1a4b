package dev.sepia.e2e.operation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpsServer;
import dev.sepia.core.json.Json;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.SepiaProcess;
import dev.sepia.e2e.stack.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A mistake in the settings is named with its remedy, by {@code sepia doctor} and by a process that refuses to start. */
class DoctorTest extends Installation {
    @Test
    void aSoundInstallationPassesEveryCheck() {
        // A Temporal that another story has restarted knows of no worker until one has asked for work again.
        planGreeter("greeter").is("waiting_approval");

        Outcome doctor = sepia(settingsWith("SEPIA_WORKER_DIRECTORY", Scratch.folder("worker")), "doctor");

        assertThat(doctor.exit()).as(doctor.output()).isZero();
        assertThat(List.of(
                        "Settings",
                        "PostgreSQL",
                        "Keyset",
                        "Temporal",
                        "Workers",
                        "Public URL",
                        "Webhook",
                        "OpenTofu",
                        "Git",
                        "Sandbox"))
                .allSatisfy(subject -> assertThat(doctor.output()).containsPattern("ok +" + subject));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SEPIA_DATABASE_PASSWORD  | not-the-password | PostgreSQL.*password authentication failed
            SEPIA_TEMPORAL_NAMESPACE | missing          | Temporal.*NOT_FOUND
            SEPIA_OUTBOUND_ALLOW     | ''               | Webhook.*sepia.outbound.allow
            SEPIA_WORKER_DIRECTORY   | target/missing   | Directory.*Create
            """)
    void whatIsBrokenFailsAndIsNamed(String name, String value, String line) {
        Outcome doctor = sepia(settingsWith(name, value), "doctor");

        assertThat(doctor.exit()).isOne();
        assertThat(doctor.output()).containsPattern("failed +" + line).doesNotContain("not-the-password");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /realm  | ok +Sign-in
            /realm/ | failed +Sign-in.*calls itself
            /other  | failed +Sign-in.*No provider answers.*404
            """)
    void theProviderOfSingleSignOnIsAskedForItsName(String path, String line) {
        HttpsServer provider = Stack.authority().httpsServer();
        String origin = "https://127.0.0.1:" + provider.getAddress().getPort();
        provider.createContext("/realm/.well-known/openid-configuration", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                Json.MAPPER.writeValue(exchange.getResponseBody(), Map.of("issuer", origin + "/realm"));
            }
        });
        provider.start();
        Map<String, String> settings = settingsWith("SEPIA_OIDC_ISSUER", origin + path);
        settings.put("SEPIA_OIDC_CLIENT_ID", "sepia");
        try {
            assertThat(sepia(settings, "doctor").output()).containsPattern(line);
        } finally {
            provider.stop(0);
        }
    }

    @Test
    void aProviderThatNeverFinishesItsAnswerFails() {
        HttpsServer provider = Stack.authority().httpsServer();
        provider.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            // It drips until the doctor hangs up.
            while (true) {
                exchange.getResponseBody().write(' ');
                exchange.getResponseBody().flush();
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
            }
        });
        provider.start();
        Map<String, String> settings = settingsWith(
                "SEPIA_OIDC_ISSUER",
                "https://127.0.0.1:" + provider.getAddress().getPort());
        settings.put("SEPIA_OIDC_CLIENT_ID", "sepia");
        try {
            assertThat(sepia(settings, "doctor").output())
                    .containsPattern("failed +Sign-in.*No provider answers.*over 10 seconds");
        } finally {
            provider.stop(0);
        }
    }

    @Test
    void anotherInstallationsKeysetFails() {
        assertThat(sepia(settingsWith("SEPIA_KEYSET_FILE", anotherKeyset()), "doctor")
                        .output())
                .containsPattern("failed +Keyset.*does not open this database");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SEPIA_KEYSET_FILE     | ''                        | Set SEPIA_KEYSET_FILE
            SEPIA_KEYSET_FILE     | target/missing.json       | Cannot read the keyset
            SEPIA_KEYSET_FILE     | pom.xml                   | is not a keyset
            SEPIA_PUBLIC_URL      | http://sepia.example.test | Only loopback may use http://
            SEPIA_OUTBOUND_ALLOW  | 127.0.0.1, 0.0.0.0/0      | reach every address
            SEPIA_OUTBOUND_DENY   | 10.0.0.0/99               | sepia.outbound.deny: "10.0.0.0/99" is not a range
            SEPIA_WEBHOOK_URL     | http://127.0.0.1/hook     | must start with https://
            SEPIA_WEBHOOK_URL     | hooks.example.test        | SEPIA_WEBHOOK_URL must be a URL
            SEPIA_WEBHOOK_SECRET  | c2hvcnQ=                  | at least 24 random bytes
            SEPIA_RUNS_TIME_LIMIT | 30                        | SEPIA_RUNS_TIME_LIMIT must be a whole number above 0 with a unit
            SEPIA_RUNS_TIME_LIMIT | 0s                        | above 0 with a unit
            SEPIA_DRIFT_INTERVAL  | daily                     | SEPIA_DRIFT_INTERVAL must be
            SEPIA_PORT            | 65536                     | SEPIA_PORT must be a port
            SEPIA_OUTBOUND_CA_FILE | pom.xml                  | not a readable file of PEM certificates
            SEPIA_MAX_REQUESTS    | 0                         | a whole number above 0
            SEPIA_TEMPORAL_TLS    | maybe                     | SEPIA_TEMPORAL_TLS cannot be
            """)
    void productionRefusesToStart(String name, String value, String why) {
        Outcome server = sepia(settingsWith(name, value), "server");

        assertThat(server.exit()).isOne();
        assertThat(server.output()).contains("will not start", why).doesNotContain("c2hvcnQ=");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            server, SEPIA_OUTBOUND_DENNY,  SEPIA_OUTBOUND_DENY
            worker, SEPIA_DENY_OUTBOUND,   SEPIA_OUTBOUND_DENY
            doctor, SEPIA_TEMPORAL_SSL,    SEPIA_TEMPORAL_TLS
            server, sepia_oidc_issuer,     SEPIA_OIDC_ISSUER
            server, SEPIA_DATABASE_PASWORD, SEPIA_DATABASE_PASSWORD
            worker, SEPIA_JAVA_OPTS,       SEPIA_JAVA_OPTIONS
            """)
    void aMisspeltSettingIsRefusedWithTheRightName(String command, String typed, String meant) {
        Outcome outcome = sepia(settingsWith(typed, "a-private-value"), command);

        assertThat(outcome.exit()).isOne();
        assertThat(outcome.output())
                .contains(typed + " is not a setting", "did you mean " + meant + "?")
                .doesNotContain("a-private-value");
    }

    @Test
    void theVariablesOfClientsAndOfKubernetesAreLeftAlone() {
        var settings = new HashMap<>(CLUSTER.settings());
        settings.putAll(NEIGHBOURS);

        assertThat(sepia(settings, "doctor").output()).containsPattern("ok +Settings");
    }

    @Test
    void aLineEndIsNoPartOfAValueAndAnEmptyValueIsNone() {
        var settings = new HashMap<>(CLUSTER.settings());
        settings.replaceAll((_, value) -> value + "\r\n");
        settings.put("SEPIA_TEMPORAL_NAMESPACE", "");
        settings.put("SEPIA_MAX_REQUESTS", " ");

        Outcome doctor = sepia(settings, "doctor");

        assertThat(doctor.exit()).as(doctor.output()).isZero();
    }

    @Test
    void whatOnlyAStartFindsNamesItsSettingToo() {
        Map<String, String> elsewhere = settingsWith("SEPIA_TEMPORAL_NAMESPACE", "missing");
        elsewhere.put("SEPIA_WORKER_DIRECTORY", Scratch.folder("worker").toString());
        Map<SepiaProcess, String> refusals = Map.of(
                SepiaProcess.start(
                                settingsWith(
                                        "SEPIA_PORT", CLUSTER.operator().url().getPort()),
                                "server"),
                        "is in use. Give each server its own SEPIA_PORT",
                SepiaProcess.start(settingsWith("SEPIA_DATABASE_PASSWORD", "wrong"), "bootstrap", "--workspace", "ops"),
                        "Check SEPIA_DATABASE_URL, _USER and _PASSWORD",
                SepiaProcess.start(elsewhere, "worker"), "Cannot use namespace missing");

        refusals.forEach((process, why) -> {
            assertThat(process.awaitExit()).isOne();
            assertThat(process.output()).containsPattern("could not start: .*" + why);
        });
    }

    @Test
    void everyProblemIsNamedAtOnce() throws IOException {
        Path keyset = anotherKeyset();
        Files.setPosixFilePermissions(keyset, PosixFilePermissions.fromString("rw-r--r--"));

        Outcome worker = sepia(
                Map.of(
                        "SEPIA_KEYSET_FILE", keyset.toString(),
                        "SEPIA_HOST", "0.0.0.0",
                        "SEPIA_OIDC_ISSUER", "https://id.example.test",
                        "SEPIA_OIDC_CLIENT_ID", "sepia"),
                "worker");

        assertThat(worker.output())
                .contains(
                        "chmod 600",
                        "SEPIA_DATABASE_URL",
                        "SEPIA_TEMPORAL_ADDRESS",
                        "set SEPIA_PUBLIC_URL",
                        "Single sign-on needs",
                        "SEPIA_WORKER_DIRECTORY");
    }
}
