package dev.sepia.cli.interfaces;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "grant", description = "Let a member or a role use an Interface.")
final class GrantCommand extends ClientCommand {
    private static final Map<String, String> USUAL_PERMISSIONS = Map.of(
            "mcp.server", "mcp.invoke", "interface.ui.surface", "ui.open", "interface.file.handler", "file.open");

    @Parameters(paramLabel = "INTERFACE", description = "Its name or id.")
    String nameOrId = "";

    @ArgGroup(multiplicity = "1")
    Grantee grantee = new Grantee();

    @Option(
            names = "--permission",
            paramLabel = "PERMISSION",
            description = "By default that of the Interface's type. Repeatable.")
    List<String> permissions = new ArrayList<>();

    @Option(
            names = "--delivery",
            paramLabel = "TYPE",
            description = "none or oauth2. By default oauth2 if the Interface names a resource URI.")
    @Nullable
    String delivery;

    @Override
    protected Exit run(Session session) {
        JsonNode target = Lookup.interfaceNamed(session, nameOrId);
        JsonNode spec = target.path("spec");
        ObjectNode terms = Json.object().set("subjectRef", grantee.subjectRef(session));
        (permissions.isEmpty() ? List.of(usualPermission(spec)) : permissions)
                .forEach(terms.putArray("permissions")::add);
        terms.putObject("delivery")
                .put(
                        "type",
                        requireNonNullElse(delivery, spec.path("access").has("resourceUriInput") ? "oauth2" : "none"));

        JsonNode binding = session.api().post(Lookup.path(target) + "/bindings", terms);
        session.result(binding, out -> out.table(List.of(InterfacesCommand.bindingRow(binding))));
        return Exit.OK;
    }

    private static String usualPermission(JsonNode spec) {
        String permission = USUAL_PERMISSIONS.get(Json.text(spec, "type"));
        if (permission == null) {
            throw Exit.USAGE.because("Give --permission: the type " + Json.text(spec, "type") + " has no usual one.");
        }
        return permission;
    }
}
