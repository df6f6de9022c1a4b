package dev.sepia.cli;

import dev.sepia.cli.client.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

abstract class CommandTest {
    @TempDir
    Path directory;

    ScriptedServer server;

    @BeforeEach
    void startServer() throws IOException {
        server = new ScriptedServer(directory);
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    static JsonNode json(String text) {
        return Json.MAPPER.readTree(text.replace('\'', '"'));
    }
}
