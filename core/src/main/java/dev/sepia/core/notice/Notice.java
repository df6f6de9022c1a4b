package dev.sepia.core.notice;

import dev.sepia.core.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** One message for the webhook. It holds ids and names alone: no diff, tool definition or argument. */
public record Notice(NoticeId id, Awaiting awaiting, String workspaceHandle, Instant createdAt) {
    private static final Duration LIFETIME = Duration.ofDays(3);

    public boolean hasExpired() {
        return createdAt.plus(LIFETIME).isBefore(Instant.now());
    }

    /** The same for every attempt. It links to the console if the installation has a public URL. */
    public String body(Optional<String> publicUrl) {
        Optional<String> link = publicUrl.map(origin -> origin + page());
        ObjectNode body = Json.MAPPER
                .createObjectNode()
                .put("type", awaiting.kind().wireName() + ".waiting")
                .put("timestamp", createdAt.toString())
                .put("text", text() + link.map(url -> " " + url).orElse(""));
        ObjectNode data = body.putObject("data")
                .put("workspaceId", awaiting.workspace().value())
                .put("workspace", workspaceHandle)
                .put("id", awaiting.subjectId())
                .put("name", awaiting.name());
        link.ifPresent(url -> data.put("url", url));
        return body.toString();
    }

    private String page() {
        return awaiting.kind() == Awaiting.Kind.PLAN
                ? "/runs/" + awaiting.subjectId()
                : "/w/" + workspaceHandle + "/inbox";
    }

    private String text() {
        String subject = awaiting.name() + " in " + workspaceHandle;
        return switch (awaiting.kind()) {
            case PLAN -> "A plan for " + subject + " waits for approval.";
            case TOOLS -> "New or changed tools of " + subject + " wait for review.";
            case CALL -> "A call to " + subject + " waits for confirmation.";
        };
    }
}
