package dev.sepia.cli.run;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Json;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A Run as the server describes it. */
public record Run(JsonNode json) {
    /** From a reply of the form {@code {"run":{...}}}. */
    public static Run in(JsonNode reply) {
        return new Run(reply.path("run"));
    }

    public static Run fetch(Api api, String id) {
        return in(api.get(path(id)));
    }

    static String path(String id) {
        return "/runs/" + Api.escape(id.strip());
    }

    public String id() {
        return text("id");
    }

    public String text(String field) {
        return Json.text(json, field);
    }

    String path() {
        return path(id());
    }

    String status() {
        return text("status");
    }

    boolean isInProgress() {
        return json.path("inProgress").asBoolean(false);
    }

    boolean isApply() {
        return text("type").endsWith("apply");
    }

    boolean isDriftCheck() {
        return text("type").equals("drift_check");
    }

    boolean isDestroy() {
        return text("type").startsWith("destroy");
    }

    boolean awaitsApproval() {
        return status().equals("waiting_approval");
    }

    boolean hasPlan() {
        return !isApply() && json.has("summary");
    }

    Iterable<JsonNode> steps() {
        return json.path("steps");
    }

    /** An apply that recorded its state has succeeded, even though a later step may have failed. */
    Optional<JsonNode> failedStep() {
        return json.path("steps")
                .valueStream()
                .filter(step -> Json.text(step, "status").equals("failed"))
                .findFirst();
    }

    boolean wentWell() {
        return failedStep().isEmpty() && (awaitsApproval() || status().equals("succeeded"));
    }

    int imports() {
        return json.at("/summary/imports").asInt(0);
    }

    String changes() {
        JsonNode summary = json.path("summary");
        return summary.isObject()
                ? "+" + Json.text(summary, "add") + " ~" + Json.text(summary, "change") + " -"
                        + Json.text(summary, "destroy")
                        + (imports() > 0 ? ", " + imports() + " to import" : "")
                : "";
    }

    public ObjectNode document() {
        return Json.object().set("run", json);
    }
}
