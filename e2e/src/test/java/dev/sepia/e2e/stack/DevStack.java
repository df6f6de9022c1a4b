package dev.sepia.e2e.stack;

import com.google.common.base.Suppliers;
import dev.sepia.core.json.Json;
import dev.sepia.workflows.TemporalConnection;
import io.temporal.client.WorkflowClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** {@code sepia dev}. Stories share one and keep apart in Workspaces of their own, unless they mean to break it. */
public final class DevStack extends Stack implements AutoCloseable {
    public static final String MANAGED_DOMAIN = "apps.example.test";

    private static final Supplier<DevStack> SHARED = Suppliers.memoize(() -> start(Scratch.folder("data"), Map.of()));

    private final Path data;
    private final SepiaProcess process;
    private final JsonNode client;
    private final TemporalConnection temporal;

    private DevStack(Path data, SepiaProcess process, JsonNode client) {
        this.data = data;
        this.process = process;
        this.client = client;
        this.temporal = new TemporalConnection(client.get("temporal").asString(), "default", false, null);
    }

    public static DevStack shared() {
        return SHARED.get();
    }

    public static DevStack start(Path data, Map<String, String> environment) {
        var settings = new HashMap<>(environment);
        settings.putIfAbsent("SEPIA_OUTBOUND_CA_FILE", authority().pemFile().toString());
        settings.putIfAbsent("SEPIA_OWNERSHIP_MANAGED_DOMAIN", MANAGED_DOMAIN);
        var process = SepiaProcess.start(
                settings,
                "dev",
                "--data",
                data.toString(),
                "--provider-mirror",
                ProviderMirror.directory().toString());
        Path clientFile = data.resolve("client.json");
        process.awaitUntil(() -> Files.exists(clientFile)
                && Json.MAPPER.readTree(clientFile).get("pid").asLong()
                        == process.handle().pid());
        return new DevStack(data, process, Json.MAPPER.readTree(clientFile));
    }

    @Override
    public Api operator() {
        return new Api(
                URI.create(client.get("url").asString()), client.get("token").asString());
    }

    @Override
    public Connection database() throws SQLException {
        try {
            String port = Files.readString(data.resolve("postgres/port")).strip();
            return DriverManager.getConnection(
                    "jdbc:postgresql://127.0.0.1:" + port + "/postgres",
                    "sepia",
                    Files.readString(data.resolve("postgres/password")));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public WorkflowClient temporal() {
        return temporal.client();
    }

    public Path data() {
        return data;
    }

    public SepiaProcess process() {
        return process;
    }

    @Override
    public void close() throws InterruptedException {
        temporal.close();
        process.close();
    }
}
