package dev.sepia.cli.server;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Login;
import dev.sepia.cli.shell.CommandException;
import dev.sepia.core.account.ProviderSettings;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.installation.TemporalSettings;
import dev.sepia.core.json.Json;
import dev.sepia.core.notice.WebhookSettings;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundHttp;
import dev.sepia.core.outbound.OutboundSettings;
import dev.sepia.core.outbound.OutboundTrust;
import dev.sepia.core.sealing.KeysetFit;
import dev.sepia.core.storage.DatabaseSettings;
import dev.sepia.workflows.TemporalConnection;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.api.enums.v1.TaskQueueType;
import io.temporal.api.taskqueue.v1.TaskQueue;
import io.temporal.api.workflowservice.v1.DescribeTaskQueueRequest;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.BasicHttpClientResponseHandler;
import org.postgresql.ds.PGSimpleDataSource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.core.JacksonException;

/** Asks PostgreSQL, Temporal and the public address, and only reads. It migrates nothing, so a newer Sepia can run it. */
record ServiceChecks(Settings settings, Consumer<Diagnosis> report) {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration PROVIDER_TIME_LIMIT = Duration.ofSeconds(10);

    void run() {
        database(settings.of(DatabaseSettings.class));
        temporal(settings.of(TemporalSettings.class));
        report.accept(settings.publicUrl()
                .map(ServiceChecks::publicAddress)
                .orElse(Diagnosis.warning("Public URL", Issuer.MISSING)));
        settings.of(WebhookSettings.class).endpoint().map(this::webhook).ifPresent(report);
        Optional.of(settings.of(ProviderSettings.class))
                .filter(ProviderSettings::isConfigured)
                .map(this::signIn)
                .ifPresent(report);
    }

    private void database(DatabaseSettings database) {
        var source = new PGSimpleDataSource();
        try {
            source.setLoginTimeout((int) PATIENCE.toSeconds());
            source.setUser(database.user());
            source.setPassword(database.password());
            source.setUrl(database.url());
            var jdbc = JdbcClient.create(source);
            report.accept(
                    holds(jdbc, "current_setting('fsync') = 'on' and current_setting('synchronous_commit') <> 'off'")
                            ? Diagnosis.ok(
                                    "PostgreSQL",
                                    "Version "
                                            + jdbc.sql("show server_version")
                                                    .query(String.class)
                                                    .single() + ".")
                            : Diagnosis.failed(
                                    "PostgreSQL",
                                    "A crash would lose recorded state. Turn on fsync and synchronous_commit."));
            if (holds(jdbc, "not ssl from pg_stat_ssl where pid = pg_backend_pid()")
                    && !OutboundGuard.isLoopback(source.getServerNames()[0])) {
                report.accept(
                        Diagnosis.warning(
                                "PostgreSQL",
                                "No TLS. Unless the network is private, add ?sslmode=verify-full&sslrootcert=FILE to the URL."));
            }
            report.accept(keyset(jdbc));
        } catch (DataAccessException | IllegalArgumentException failure) {
            report.accept(Diagnosis.failed(
                    "PostgreSQL",
                    failure instanceof DataAccessException
                            ? Applications.cause(failure)
                            : "SEPIA_DATABASE_URL is not a valid JDBC URL."));
        }
    }

    private Diagnosis keyset(JdbcClient jdbc) {
        if (holds(jdbc, "to_regclass('sealed_chunk') is null")) {
            return Diagnosis.warning("Keyset", "The database is empty. `sepia bootstrap` prepares it.");
        }
        try {
            KeysetFit.require(jdbc, settings.keyset());
            return Diagnosis.ok("Keyset", "It opens the database.");
        } catch (SepiaException wrong) {
            return Diagnosis.failed("Keyset", wrong.getMessage());
        }
    }

    private static boolean holds(JdbcClient jdbc, String condition) {
        return jdbc.sql("select " + condition).query(Boolean.class).single();
    }

    private void temporal(TemporalSettings at) {
        try (var temporal = new TemporalConnection(at.address(), at.namespace(), at.tls(), at.apiKey())) {
            temporal.requireNamespace(PATIENCE);
            report.accept(Diagnosis.ok("Temporal", "Namespace " + at.namespace() + " at " + at.address() + "."));
            int workers = temporal.client()
                    .getWorkflowServiceStubs()
                    .blockingStub()
                    .withDeadlineAfter(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    .describeTaskQueue(DescribeTaskQueueRequest.newBuilder()
                            .setNamespace(at.namespace())
                            .setTaskQueue(TaskQueue.newBuilder().setName(TemporalConnection.SHARED_QUEUE))
                            .setTaskQueueType(TaskQueueType.TASK_QUEUE_TYPE_WORKFLOW)
                            .build())
                    .getPollersCount();
            report.accept(
                    workers > 0
                            ? Diagnosis.ok("Workers", workers + " asked for work in the last few minutes.")
                            : Diagnosis.warning(
                                    "Workers", "None is asking for work, so Runs stay queued. Start `sepia worker`."));
        } catch (StatusRuntimeException | IllegalArgumentException failure) {
            report.accept(Diagnosis.failed(
                    "Temporal", at.cannotUse(Status.fromThrowable(failure).getCode())));
        }
    }

    /** Only a warning: the server may not have started yet, or its address may not resolve from inside. */
    private static Diagnosis publicAddress(String url) {
        try {
            var _ = new Api(new Login(url, "", null)).get("/capabilities");
            return Diagnosis.ok("Public URL", url + " answers.");
        } catch (CommandException _) {
            return Diagnosis.warning("Public URL", "No Sepia server answers at " + url + " from here.");
        }
    }

    /** A server first asks the provider when someone signs in, and tells that person nothing of the cause. */
    private Diagnosis signIn(ProviderSettings provider) {
        Instant deadline = Instant.now().plus(PROVIDER_TIME_LIMIT);
        try (var http = new OutboundHttp(settings.guard(), new OutboundTrust(settings.of(OutboundSettings.class)))) {
            String document = http.once(
                    new HttpGet(provider.discoveryUrl()),
                    PROVIDER_TIME_LIMIT,
                    new BasicHttpClientResponseHandler()::handleResponse);
            provider.requireIssuer(Json.MAPPER.readTree(document).path("issuer").asString(""));
            return Diagnosis.ok(
                    "Sign-in", provider.issuer() + " answers. Only a sign-in tests the client's id and secret.");
        } catch (SepiaException refused) {
            return Diagnosis.failed("Sign-in", refused.getMessage());
        } catch (IOException | JacksonException | IllegalArgumentException failure) {
            String cause = Instant.now().isAfter(deadline)
                    ? "it took over " + PROVIDER_TIME_LIMIT.toSeconds() + " seconds"
                    : Applications.cause(failure);
            return Diagnosis.failed(
                    "Sign-in",
                    "No provider answers at %s (%s). Check SEPIA_OIDC_ISSUER and SEPIA_OUTBOUND_CA_FILE."
                            .formatted(provider.issuer(), cause));
        }
    }

    private Diagnosis webhook(URI endpoint) {
        try {
            var _ = settings.guard().route(endpoint.getHost(), endpoint.getPort() < 0 ? 443 : endpoint.getPort());
            return Diagnosis.ok("Webhook", "The outbound guard lets it reach " + endpoint.getHost() + ".");
        } catch (SepiaException refused) {
            return Diagnosis.failed("Webhook", refused.getMessage());
        }
    }
}
