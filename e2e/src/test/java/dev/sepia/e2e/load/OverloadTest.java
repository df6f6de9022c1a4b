package dev.sepia.e2e.load;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sepia.e2e.stack.Api;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Reply;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** More work arrives than a server can hold. It says so, and serves again once the work is gone. */
class OverloadTest {
    private final Api api = DevStack.shared().operator();
    private final List<Socket> unfinished = new ArrayList<>();

    @AfterEach
    void hangUp() throws IOException {
        for (Socket socket : unfinished) {
            socket.close();
        }
    }

    @Test
    void tooManyRequests() throws IOException {
        for (int request = 0; request < 1000; request++) {
            beginRequest(1);
        }

        awaitRefusal(() -> {
            beginRequest(1);
            return api.get("/me");
        });
        hangUp();
        awaitService(() -> api.get("/me"), 200);
    }

    @Test
    void tooManyLargeBodies() throws IOException {
        Callable<Reply> large = () -> api.post("/workspaces", " ".repeat(1_000_000) + "{}");
        for (int request = 0; request < 32; request++) {
            beginRequest(1_000_000);
        }

        awaitRefusal(() -> {
            beginRequest(200_000);
            return large.call();
        });
        assertThat(api.post("/workspaces", Map.of()).status())
                .as("a small body is still read")
                .isEqualTo(400);
        hangUp();
        awaitService(large, 400);
    }

    /** Sends all of a body but its last byte. */
    private void beginRequest(int bytes) throws IOException {
        var socket = new Socket(api.url().getHost(), api.url().getPort());
        unfinished.add(socket);
        String head =
                "POST /api/v1/workspaces HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"
                        .formatted(api.url().getAuthority(), api.token(), bytes + 1);
        socket.getOutputStream().write((head + " ".repeat(bytes)).getBytes(US_ASCII));
    }

    private static void awaitRefusal(Callable<Reply> request) {
        Reply refusal =
                await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(request, reply -> reply.status() == 503);
        assertThat(refusal.refused(503)).contains("as many requests as it can hold");
        assertThat(refusal.headers().firstValue("Retry-After")).contains("1");
    }

    private static void awaitService(Callable<Reply> request, int status) {
        await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(request, reply -> reply.status() == status);
    }
}
