package dev.sepia.e2e.stack;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import java.net.URI;
import java.time.Duration;
import java.util.function.Supplier;

/** The official MCP client for Java. */
public final class JavaMcpClient {
    private JavaMcpClient() {}

    /** Returns it initialised, for the caller to close. It asks for the token at each request. */
    public static McpSyncClient connect(URI endpoint, Supplier<String> token) {
        var transport = HttpClientStreamableHttpTransport.builder(endpoint.toString())
                .endpoint(endpoint.getPath())
                .httpRequestCustomizer(
                        (request, _, _, _, _) -> request.header("Authorization", "Bearer " + token.get()))
                .build();
        McpSyncClient client =
                McpClient.sync(transport).requestTimeout(Duration.ofMinutes(2)).build();
        client.initialize();
        return client;
    }
}
