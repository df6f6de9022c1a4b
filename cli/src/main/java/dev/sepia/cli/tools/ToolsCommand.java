package dev.sepia.cli.tools;

import dev.sepia.cli.client.ClientCommand;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Excerpt;
import dev.sepia.cli.shell.Exit;
import dev.sepia.cli.shell.Printer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "tools",
        description = "List, call and review tools.",
        subcommands = {
            ToolsCommand.ListTools.class,
            ToolsCommand.Call.class,
            CallCommands.ListCalls.class,
            CallCommands.Policy.class,
            ReviewCommands.ListReviews.class,
            ReviewCommands.Show.class,
            ReviewCommands.Approve.class,
            ReviewCommands.Reject.class
        },
        footer = {"", "Examples:", "  sepia tools call notes__search_notes query=launch", "  sepia tools reviews"})
public final class ToolsCommand {
    @Command(name = "list", description = "List your tools. Arguments in brackets are optional.")
    static final class ListTools extends ClientCommand {
        @Override
        protected Exit run(Session session) {
            session.list(
                    "tools",
                    new Gateway(session).tools(),
                    List.of("NAME", "ARGUMENTS", "DESCRIPTION"),
                    tool -> List.of(
                            Json.text(tool, "name"),
                            arguments(tool.path("inputSchema")),
                            new Excerpt(Json.text(tool, "description"))));
            return Exit.OK;
        }

        private static String arguments(JsonNode schema) {
            List<String> required =
                    schema.path("required").valueStream().map(Json::display).toList();
            return schema.path("properties").propertyNames().stream()
                    .map(name -> required.contains(name) ? name : "[" + name + "]")
                    .collect(Collectors.joining(" "));
        }
    }

    @Command(
            name = "call",
            description = "Call a tool. Exits with 1 if it reports an error, and 3 if it needs confirmation.",
            footer = {
                "",
                "Examples:",
                "  sepia tools call notes__list_notes limit=5",
                "  sepia tools call notes__add_note --args '{\"text\":\"Ship on Friday\"}'"
            })
    static final class Call extends ClientCommand {
        @Parameters(index = "0", paramLabel = "NAME", description = "As `sepia tools list` shows it.")
        String name = "";

        @Parameters(
                index = "1..*",
                paramLabel = "KEY=VALUE",
                description = "An argument, read as the type that the tool declares for it.")
        Map<String, String> typed = new LinkedHashMap<>();

        @Option(names = "--args", paramLabel = "JSON", description = "The arguments as a JSON object.")
        String argumentsJson = "{}";

        @Override
        protected Exit run(Session session) {
            var gateway = new Gateway(session);
            ObjectNode arguments = Json.parseObject(argumentsJson, "--args");
            if (!typed.isEmpty()) {
                JsonNode declared = gateway.tools().stream()
                        .filter(tool -> Json.text(tool, "name").equals(name))
                        .findFirst()
                        .orElseThrow(() -> Exit.FAILED.because(
                                "You have no tool named " + name + ". `sepia tools list` shows yours."))
                        .at("/inputSchema/properties");
                typed.forEach((key, value) -> arguments.set(key, convert(key, value, declared.path(key))));
            }
            JsonNode result = gateway.call(name, arguments);
            session.result(result, out -> show(out, result));
            if (Json.text(result.path("_meta").path("dev.sepia/confirmation"), "status")
                    .equals("pending")) {
                return Exit.WAITING;
            }
            return result.path("isError").asBoolean(false) ? Exit.FAILED : Exit.OK;
        }

        /** Text stays text unless the schema rules that out, so that {@code code=007} and {@code answer=true} survive. */
        private static JsonNode convert(String key, String value, JsonNode schema) {
            List<String> types = Stream.concat(
                            Stream.of(schema),
                            Stream.of("anyOf", "oneOf")
                                    .flatMap(choice -> schema.path(choice).valueStream()))
                    .map(option -> option.path("type"))
                    .flatMap(type -> type.isArray() ? type.valueStream() : Stream.of(type))
                    .filter(JsonNode::isString)
                    .map(JsonNode::stringValue)
                    .toList();
            if (types.isEmpty() || types.contains("string")) {
                return Json.MAPPER.stringNode(value);
            }
            try {
                return Json.MAPPER.readValue(value, JsonNode.class);
            } catch (JacksonException e) {
                throw Exit.USAGE.because(key + " must be of type " + String.join(" or ", types) + ", written as JSON.");
            }
        }

        private static void show(Printer out, JsonNode result) {
            for (JsonNode block : result.path("content")) {
                out.paragraph(
                        "",
                        block.has("text")
                                ? Json.text(block, "text")
                                : "(" + Json.text(block, "type") + " content: add --json to get it)");
            }
            if (result.path("content").isEmpty() && result.has("structuredContent")) {
                out.paragraph("", Json.pretty(result.path("structuredContent")));
            }
        }
    }
}
