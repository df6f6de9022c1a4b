package dev.sepia.cli.interfaces;

import static dev.sepia.cli.interfaces.Lookup.id;
import static dev.sepia.cli.interfaces.Lookup.name;

import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Style;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "interfaces",
        description = "List Interfaces, and grant and revoke their use.",
        subcommands = {
            InterfacesCommand.ListInterfaces.class,
            InterfacesCommand.Show.class,
            GrantCommand.class,
            RevokeCommand.class,
            ProveCommand.class,
            UsePolicyCommand.class
        },
        footer = {"", "Examples:", "  sepia interfaces show notes", "  sepia interfaces grant notes --role member"})
public final class InterfacesCommand {
    @Command(name = "list", description = "List the Workspace's Interfaces.")
    static final class ListInterfaces extends ClientCommand {
        @Option(names = "--capsule", paramLabel = "CAPSULE", description = "Only this Capsule's.")
        @Nullable
        String capsule;

        @Option(names = "--all", description = "Include retired Interfaces.")
        boolean all;

        @Override
        protected Exit run(Session session) {
            String filter = "&includeRetired=" + all
                    + (capsule == null ? "" : "&ownerKind=Capsule&ownerId=" + session.capsuleId(capsule));
            session.list(
                    "interfaces",
                    Lookup.interfaces(session, filter).toList(),
                    List.of("ID", "NAME", "TYPE", "PHASE", "REVISION", "REASON"),
                    it -> List.of(
                            id(it),
                            name(it),
                            Json.text(it.path("spec"), "type"),
                            phase(it),
                            Json.text(it.path("status"), "resolvedRevision"),
                            obstacle(it)));
            return Exit.OK;
        }
    }

    @Command(name = "show", description = "Show an Interface, its resolved values and its bindings.")
    static final class Show extends ClientCommand {
        @Parameters(paramLabel = "INTERFACE", description = "Its name or id.")
        String nameOrId = "";

        @Override
        protected Exit run(Session session) {
            JsonNode found = Lookup.interfaceNamed(session, nameOrId);
            List<JsonNode> bindings = Lookup.bindings(session, found).toList();
            ObjectNode document = Json.object().set("interface", found);
            document.putArray("bindings").addAll(bindings);
            session.result(document, out -> {
                JsonNode spec = found.path("spec");
                Cells.fields(
                        out,
                        List.of(
                                List.of("Interface", name(found)),
                                List.of("Id", id(found)),
                                List.of("Type", Json.text(spec, "type") + " " + Json.text(spec, "version")),
                                List.of("Owner", Cells.reference(found.at("/metadata/ownerRef"))),
                                List.of("Phase", phase(found)),
                                List.of("Reason", obstacle(found)),
                                List.of("Revision", Json.text(found.path("status"), "resolvedRevision"))));
                Offering.section(
                        out,
                        "Inputs",
                        found.at("/status/resolvedInputs")
                                .propertyStream()
                                .map(input -> List.of("  " + input.getKey(), Json.display(input.getValue())))
                                .toList());
                Offering.section(
                        out,
                        "Bindings",
                        bindings.stream().map(InterfacesCommand::bindingRow).toList());
            });
            return Exit.OK;
        }
    }

    /** Of an Interface or a binding, as is {@link #obstacle}. */
    static Style.Span phase(JsonNode record) {
        return Cells.status(Json.text(record.path("status"), "phase"));
    }

    /** Why it is not ready, or nothing if it is. */
    static String obstacle(JsonNode record) {
        return record.at("/status/conditions")
                .valueStream()
                .filter(condition -> Json.text(condition, "type").equals("Ready")
                        && !Json.text(condition, "status").equals("true"))
                .map(condition -> Json.text(condition, condition.has("message") ? "message" : "reason"))
                .findFirst()
                .orElse("");
    }

    static List<?> bindingRow(JsonNode binding) {
        JsonNode spec = binding.path("spec");
        String permissions = Cells.joined(spec.path("permissions"));
        return List.of(
                "  " + id(binding),
                Cells.reference(spec.path("subjectRef")),
                permissions,
                Json.text(spec.path("delivery"), "type"),
                phase(binding),
                obstacle(binding));
    }
}
