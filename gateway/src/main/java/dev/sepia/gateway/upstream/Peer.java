package dev.sepia.gateway.upstream;

import dev.sepia.gateway.protocol.Reply;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The client that a request is made for, as a server can reach it while the request runs. */
public interface Peer {
    /** Progress, or a log message. */
    void tell(ObjectNode notification);

    /** An elicitation or a sampling request: its {@code method} and {@code params}. */
    CompletableFuture<Reply> ask(JsonNode request);

    /** Completes when the client no longer wants the answer. */
    CompletableFuture<Void> cancellation();

    /** Completes when the answer has been written to the client, or never will be. */
    default CompletableFuture<Void> delivery() {
        return CompletableFuture.completedFuture(null);
    }

    /** One that hears nothing, answers nothing and never cancels. */
    static Peer absent() {
        return new Peer() {
            @Override
            public void tell(ObjectNode notification) {}

            @Override
            public CompletableFuture<Reply> ask(JsonNode request) {
                return CompletableFuture.completedFuture(Reply.methodNotFound());
            }

            @Override
            public CompletableFuture<Void> cancellation() {
                return new CompletableFuture<>();
            }
        };
    }
}
