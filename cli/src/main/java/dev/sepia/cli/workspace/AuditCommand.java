package dev.sepia.cli.workspace;

import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Ids;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Newest;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Excerpt;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Style;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "audit",
        description = {"List who did what, newest first.", "Tool calls are listed by `sepia tools calls`."},
        footer = {
            "",
            "Examples:",
            "  sepia audit notes",
            "  sepia audit --limit 100",
            "  sepia audit --json > audit.json"
        })
public final class AuditCommand extends ClientCommand {
    @Parameters(
            paramLabel = "TARGET",
            arity = "0..1",
            description = "Only the events of this Capsule, with its Runs and state, or of the record with this id.")
    @Nullable
    String target;

    @Mixin
    Newest newest = new Newest();

    @Override
    protected Exit run(Session session) {
        String filter = target == null ? "" : filter(session, target.strip());
        newest.list(
                session,
                "/workspaces/" + session.workspace() + "/activity" + filter,
                "auditEvents",
                List.of("TIME", "WHO", "ACTION", "TARGET", "DETAILS"),
                event -> List.of(
                        Cells.time(Json.text(event, "createdAt")),
                        event.has("actorId") ? session.nameIn(event, "actorId") : Style.DIM.on("Sepia"),
                        Json.text(event, "action"),
                        Json.text(event, "targetId"),
                        new Excerpt(event.path("details")
                                .propertyStream()
                                .map(detail -> detail.getKey() + "=" + Json.display(detail.getValue()))
                                .collect(Collectors.joining(" ")))));
        return Exit.OK;
    }

    private static String filter(Session session, String target) {
        if (Ids.isOf("cap", target)) {
            return "?capsuleId=" + target;
        }
        return Ids.isAny(target) ? "?targetId=" + target : "?capsuleId=" + session.capsuleId(target);
    }
}
