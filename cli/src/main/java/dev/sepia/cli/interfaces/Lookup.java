package dev.sepia.cli.interfaces;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Ids;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Named;
import dev.sepia.cli.client.Session;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds Interfaces by the names that people type. */
public final class Lookup {
    private Lookup() {}

    static JsonNode interfaceNamed(Session session, String typed) {
        String wanted = typed.strip();
        if (Ids.isOf("if", wanted)) {
            return session.api().get("/interfaces/" + wanted);
        }
        return new Named("Interface", wanted, "`sepia interfaces list` shows them.")
                .only(interfaces(session, "&name=" + Api.escape(wanted)), Lookup::name, Lookup::id);
    }

    /** An id is passed on as it is, as only the server can say whether the caller may know of it. */
    public static String interfaceId(Session session, String typed) {
        return typed.strip().startsWith("if_") ? typed.strip() : id(interfaceNamed(session, typed));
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
}
