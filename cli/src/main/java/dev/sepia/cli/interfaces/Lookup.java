package dev.sepia.cli.interfaces;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds Interfaces and members by the names that people type. */
final class Lookup {
    private Lookup() {}

    static JsonNode interfaceNamed(Session session, String typed) {
        String wanted = typed.strip();
        if (wanted.matches("if_[0-9a-f]{20}")) {
            return session.api().get("/interfaces/" + wanted);
        }
        List<JsonNode> named = interfaces(session, "")
                .filter(it -> name(it).equalsIgnoreCase(wanted))
                .toList();
        return only(named, Lookup::id, "Interface", wanted, "`sepia interfaces list` shows them.");
    }

    /** An id is passed on as it is, because it may be a pairwise subject or someone who has left. */
    static String principalId(Session session, String typed) {
        String wanted = typed.strip();
        if (wanted.matches("account_[0-9a-f]{20}|tsub_\\S+")) {
            return wanted;
        }
        List<JsonNode> named = session.api()
                .list("/workspaces/" + session.workspace() + "/members", "members")
                .filter(member -> Json.text(member, "name").equalsIgnoreCase(wanted))
                .toList();
        Function<JsonNode, String> id = member -> Json.text(member, "subject");
        return id.apply(only(named, id, "member", wanted, "Give a member's name or a Principal's id."));
    }

    static Stream<JsonNode> interfaces(Session session, String filter) {
        return session.api().list("/interfaces?workspaceId=" + session.workspace() + filter, "interfaces");
    }

    static Stream<JsonNode> bindings(Session session, JsonNode target) {
        return session.api().list(path(target) + "/bindings", "bindings");
    }

    static String path(JsonNode target) {
        return "/interfaces/" + id(target);
    }

    /** Of an Interface or a binding. */
    static String id(JsonNode record) {
        return Json.text(record.path("metadata"), "id");
    }

    static String name(JsonNode target) {
        return Json.text(target.path("metadata"), "name");
    }

    private static JsonNode only(
            List<JsonNode> named, Function<JsonNode, String> id, String noun, String name, String hint) {
        return switch (named.size()) {
            case 0 -> throw Exit.FAILED.because("No " + noun + " is named " + name + ". " + hint);
            case 1 -> named.getFirst();
            default ->
                throw Exit.USAGE.because("Several " + noun + "s are named " + name + ". Give an id: "
                        + named.stream().map(id).collect(Collectors.joining(", ")) + ".");
        };
    }
}
