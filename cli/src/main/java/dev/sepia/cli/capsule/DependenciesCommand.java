package dev.sepia.cli.capsule;

import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "dependencies",
        description = "List, add and remove what Capsules read from each other.",
        subcommands = {
            DependenciesCommand.ListAll.class,
            DependenciesCommand.Add.class,
            DependenciesCommand.Remove.class
        },
        footer = {"", "Example:", "  sepia dependencies add app --from vpc=network.vpc_id"})
public final class DependenciesCommand {

    @Command(name = "list", description = "List the Workspace's Dependencies.")
    static final class ListAll extends ClientCommand {
        @Override
        protected Exit run(Session session) {
            String graph = "/workspaces/" + session.workspace() + "/graph?linked=true";
            List<JsonNode> edges = session.api().list(graph, "edges").toList();
            Map<String, String> names = session.api()
                    .list(graph, "nodes")
                    .collect(Collectors.toMap(node -> Json.text(node, "capsuleId"), node -> Json.text(node, "name")));
            Function<String, String> name = id -> names.getOrDefault(id, id);
            session.list(
                    "dependencies",
                    edges,
                    List.of("CONSUMER", "PRODUCER", "READS", "ID"),
                    edge -> List.of(
                            name.apply(Json.text(edge, "consumerCapsuleId")),
                            name.apply(Json.text(edge, "producerCapsuleId")),
                            reads(edge),
                            Json.text(edge, "id")));
            return Exit.OK;
        }

        private static String reads(JsonNode edge) {
            return edge.path("outputs").isEmpty()
                    ? "remote state"
                    : edge.path("outputs")
                            .valueStream()
                            .map(output -> Json.text(output, "to") + "=" + Json.text(output, "from"))
                            .collect(Collectors.joining(", "));
        }
    }

    @Command(
            name = "add",
            description = "Have a Capsule read others' Outputs from its next plan on.",
            footer = {"", "Example:", "  sepia dependencies add app --from vpc=network.vpc_id"})
    static final class Add extends CapsuleCommand {
        @Mixin
        ProducerOptions producers = new ProducerOptions();

        @Override
        protected Exit run(Session session) {
            List<ObjectNode> requests = producers.requests(session);
            if (requests.size() != 1) {
                // Each is a request of its own, and a refusal of the second would leave the first behind.
                throw Exit.USAGE.because("Name one producer, with either --from or --remote-state.");
            }
            session.result(
                    session.api().post(path(session) + "/dependencies", requests.getFirst()),
                    out -> out.line("Added. To plan with it: sepia update ", nameOrId));
            return Exit.OK;
        }
    }

    @Command(
            name = "remove",
            description = "Stop a Capsule from reading another. Its variables keep their last values.")
    static final class Remove extends CapsuleCommand {
        @Parameters(index = "1", paramLabel = "PRODUCER", description = "Its name or id.")
        String producer = "";

        @Override
        protected Exit run(Session session) {
            String producerId = session.capsuleId(producer);
            List<JsonNode> found = session.api()
                    .list(path(session) + "/dependencies", "asConsumer")
                    .filter(dependency ->
                            Json.text(dependency, "producerCapsuleId").equals(producerId))
                    .toList();
            if (found.isEmpty()) {
                throw Exit.FAILED.because(
                        "%s does not read %s. See `sepia dependencies list`.".formatted(nameOrId, producer));
            }
            ObjectNode removed = Json.object();
            removed.putArray("dependencies").addAll(found);
            found.forEach(dependency -> session.api().delete("/dependencies/" + Json.text(dependency, "id")));
            session.result(removed, out -> out.line(nameOrId, " no longer reads ", producer, "."));
            return Exit.OK;
        }
    }
}
