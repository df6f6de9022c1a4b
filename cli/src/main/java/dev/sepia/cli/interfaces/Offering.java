package dev.sepia.cli.interfaces;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Style;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What one Capsule offers now: its Outputs that are not sensitive, and the Interfaces that it owns. */
public record Offering(JsonNode output, List<JsonNode> interfaces) {
    public static Offering of(Session session, String workspaceId, String capsuleId) {
        return new Offering(
                session.api().get("/capsules/" + capsuleId + "/outputs").path("output"),
                session.api()
                        .list(
                                "/interfaces?workspaceId=" + workspaceId + "&ownerKind=Capsule&ownerId=" + capsuleId,
                                "interfaces")
                        .toList());
    }

    public ObjectNode addTo(ObjectNode document) {
        if (output.isObject()) {
            document.set("output", output);
        }
        document.putArray("interfaces").addAll(interfaces);
        return document;
    }

    public void show(Printer out) {
        section(
                out,
                "Outputs",
                output.path("workspaceOutputs")
                        .propertyStream()
                        .map(value -> List.of("  " + value.getKey(), Json.display(value.getValue())))
                        .toList());
        section(
                out,
                "Interfaces",
                interfaces.stream()
                        .map(it -> List.of(
                                "  " + Json.text(it.path("metadata"), "name"),
                                Json.text(it.path("spec"), "type"),
                                InterfacesCommand.phase(it),
                                InterfacesCommand.obstacle(it)))
                        .toList());
    }

    public static void section(Printer out, String heading, List<? extends List<?>> rows) {
        if (!rows.isEmpty()) {
            out.line();
            out.line(Style.BOLD.on(heading));
            out.table(rows);
        }
    }
}
