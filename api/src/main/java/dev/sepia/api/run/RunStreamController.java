package dev.sepia.api.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sepia.api.run.RunReplies.RunReply;
import dev.sepia.api.security.CallerAuthentication;
import dev.sepia.api.web.Wait;
import dev.sepia.core.access.Caller;
import dev.sepia.core.json.Json;
import dev.sepia.core.run.LogLine;
import dev.sepia.core.run.RunId;
import dev.sepia.core.run.RunLogs;
import dev.sepia.core.storage.Notifications;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Follows a Run over server-sent events. The request's thread simply waits between them. */
@RestController
@Tag(name = "Runs")
class RunStreamController {
    private static final Duration KEEP_ALIVE = Duration.ofSeconds(15);

    private final RunReplies replies;
    private final RunLogs logs;
    private final Notifications notifications;

    RunStreamController(RunReplies replies, RunLogs logs, Notifications notifications) {
        this.replies = replies;
        this.logs = logs;
        this.notifications = notifications;
    }

    record LogEvent(List<LogLine> lines) {}

    @GetMapping("/api/v1/runs/{id}/stream")
    @Operation(summary = "Follow a Run: `run` and `log` events, until it ends or needs a person")
    void stream(@PathVariable RunId id, HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        try (var changes = notifications.subscribe(id)) {
            RunReply sent = null;
            int position = 0;
            while (true) {
                Caller caller = CallerAuthentication.refreshedCallerOf(request);
                // The Run is read before its log, so that the log is whole by the time the Run is seen to have ended.
                RunReply run = replies.of(caller, id, Wait.NONE);
                response.setContentType(MediaType.TEXT_EVENT_STREAM_VALUE);
                position = sendLog(caller, id, position, response);
                if (!run.equals(sent)) {
                    send(response, "run", run);
                    sent = run;
                }
                if (!run.run().inProgress()) {
                    return;
                }
                if (!changes.await(KEEP_ALIVE)) {
                    write(response, ":\n\n");
                }
            }
        }
    }

    private int sendLog(Caller caller, RunId id, int from, HttpServletResponse response) throws IOException {
        var slice = new RunLogs.Slice(List.of(), from, true);
        while (slice.more()) {
            slice = logs.read(caller, id, slice.next());
            if (!slice.lines().isEmpty()) {
                send(response, "log", new LogEvent(slice.lines()));
            }
        }
        return slice.next();
    }

    private static void send(HttpServletResponse response, String event, Object data) throws IOException {
        write(response, "event: " + event + "\ndata: " + Json.MAPPER.writeValueAsString(data) + "\n\n");
    }

    private static void write(HttpServletResponse response, String text) throws IOException {
        response.getOutputStream().write(text.getBytes(UTF_8));
        response.flushBuffer();
    }
}
