package dev.sepia.e2e.stack;

import com.google.common.base.Suppliers;
import dev.sepia.core.json.Json;
import dev.sepia.workflows.TemporalConnection;
import io.temporal.client.WorkflowClient;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** {@code sepia dev}. Stories share one and keep apart in Workspaces of their own, unless they mean to break it. */
public final class DevStack implements AutoCloseable {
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
        var process = SepiaProcess.start(
                environment,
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

    public Api operator() {
        return new Api(
                URI.create(client.get("url").asString()), client.get("token").asString());
    }

    /** A new Workspace that the operator owns. */
    public Team newTeam() {
        return Team.create(operator());
    }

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
