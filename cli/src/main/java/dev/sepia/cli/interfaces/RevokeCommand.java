package dev.sepia.cli.interfaces;

import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Style;
import java.util.List;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "revoke", description = "Revoke the binding of a member or a role.")
final class RevokeCommand extends ClientCommand {
    @Parameters(paramLabel = "INTERFACE", description = "Its name or id.")
    String nameOrId = "";

    @ArgGroup(multiplicity = "1")
    Grantee grantee = new Grantee();

    @Override
    protected Exit run(Session session) {
        JsonNode target = Lookup.interfaceNamed(session, nameOrId);
        JsonNode subject = grantee.subjectRef(session);
        List<JsonNode> standing = Lookup.bindings(session, target)
                .filter(binding -> !Json.text(binding.path("status"), "phase").equals("Revoked"))
                .toList();
        JsonNode binding = standing.stream()
                .filter(candidate -> candidate.at("/spec/subjectRef").equals(subject))
                .findFirst()
                .orElseThrow(
                        () -> Exit.FAILED.because("%s has no binding of its own. `sepia interfaces show %s` lists them."
                                .formatted(Cells.reference(subject), nameOrId)));

        JsonNode revoked = session.api().delete(Lookup.path(target) + "/bindings/" + Lookup.id(binding));
        session.result(revoked, out -> {
            out.table(List.of(InterfacesCommand.bindingRow(revoked)));
            standing.stream()
                    .map(other -> other.at("/spec/subjectRef"))
                    .filter(other ->
                            !other.equals(subject) && Json.text(other, "kind").equals("Role"))
                    .forEach(role -> out.line(
                            Style.YELLOW.on("Still bound: "),
                            "everyone with the role ",
                            Json.text(role, "id"),
                            " or a higher one."));
        });
        return Exit.OK;
    }
}
