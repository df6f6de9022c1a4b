package dev.sepia.cli.workspace;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Newest;
import dev.sepia.cli.client.Session;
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
        footer = {"", "Examples:", "  sepia audit --limit 100", "  sepia audit --json > audit.json"})
public final class AuditCommand extends ClientCommand {
    @Parameters(
            paramLabel = "TARGET",
            arity = "0..1",
            description =
                    "Only events whose target is this id, or the Capsule of this name. The target of an approval or an apply is its Run.")
    @Nullable
    String target;

    @Mixin
    Newest newest = new Newest();

    @Override
    protected Exit run(Session session) {
        String filter = target == null
                ? ""
                : "?targetId="
                        + Api.escape(
                                target.strip().matches("[a-z]+_[0-9a-f]{20}")
                                        ? target.strip()
                                        : session.capsuleId(target));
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
                        Cells.brief(event.path("details")
                                .propertyStream()
                                .map(detail -> detail.getKey() + "=" + Json.display(detail.getValue()))
                                .collect(Collectors.joining(" ")))));
        return Exit.OK;
    }
}
