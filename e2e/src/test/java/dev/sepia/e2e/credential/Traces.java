package dev.sepia.e2e.credential;

import static dev.sepia.e2e.stack.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Searches all that Sepia shows or keeps about a Workspace: replies, logs, workflow histories, tables and the worker's files. */
public record Traces(DevStack stack, Team team) {
    public void assertAbsent(String... secrets) throws IOException, SQLException {
        Map<String, String> texts = texts();
        assertThat(places(texts, team.workspaceId()))
                .as("the search finds what is no secret")
                .contains("table audit_event", "table capsule", team.path() + "/runs")
                .anyMatch(place -> place.startsWith("history of "));
        for (String secret : secrets) {
            assertThat(places(texts, secret))
                    .as("the places that hold %s", secret)
                    .isEmpty();
        }
    }

    /** The text of each file under the folder, which a running worker may be changing. */
    static Map<String, String> files(Path folder) {
        Map<String, String> texts = new HashMap<>();
        for (File entry : requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            if (Files.isDirectory(entry.toPath(), LinkOption.NOFOLLOW_LINKS)) {
                texts.putAll(files(entry.toPath()));
            } else if (entry.isFile()) {
                try {
                    texts.put(entry.getPath(), new String(Files.readAllBytes(entry.toPath()), UTF_8));
                } catch (IOException _) {
                    // It was deleted meanwhile.
                }
            }
        }
        return texts;
    }

    private Map<String, String> texts() throws IOException {
        Map<String, String> texts = new HashMap<>();
        texts.put("output of dev", stack.process().output());
        texts.put("log of dev", Files.readString(stack.data().resolve("sepia.log")));
        List<String> paths = new ArrayList<>(List.of(team.path() + "/runs", team.path() + "/activity"));
        for (String list :
                List.of("/connections", "/provider-connections", "/sources", "/capsule-configs", "/interfaces")) {
            paths.add(list + "?workspaceId=" + team.workspaceId());
        }
        for (JsonNode capsule : team.api().list(team.path() + "/capsules", "capsules")) {
            for (String part : List.of("", "/outputs", "/provider-bindings", "/state-versions")) {
                paths.add("/capsules/" + capsule.get("id").asString() + part);
            }
        }
        for (JsonNode json : team.api().list(team.path() + "/runs", "runs")) {
            var run = new RunJson(json);
            Stream.of("", "/diff", "/events").map(run.path()::concat).forEach(paths::add);
            texts.put("log of " + run.id(), team.log(run));
            if (!json.has("planRunId")) {
                texts.put("history of " + run.id(), stack.history(run.id()));
                Path directory = stack.data().resolve("worker/runs").resolve(run.id());
                await().until(() -> !Files.exists(directory));
            }
        }
        for (String path : paths) {
            Reply reply = team.api().get(path);
            assertThat(reply.status() == 200 || reply.text().contains("has no finished plan"))
                    .as("%s", reply)
                    .isTrue();
            texts.put(path, reply.text());
        }
        texts.putAll(files(stack.data().resolve("worker/git")));
        return texts;
    }

    private List<String> places(Map<String, String> texts, String text) throws SQLException {
        List<String> places = new ArrayList<>(
                Maps.filterValues(texts, content -> content.contains(text)).keySet());
        try (Connection database = stack.database();
                ResultSet tables = database.getMetaData().getTables(null, "public", "%", new String[] {"TABLE"})) {
            while (tables.next()) {
                String table = tables.getString("TABLE_NAME");
                String content =
                        table.equals("sealed_chunk") ? "name::bytea || ciphertext" : "convert_to(t::text, 'UTF8')";
                try (var query = database.prepareStatement(
                        "select from \"%s\" t where position(? in %s) > 0 limit 1".formatted(table, content))) {
                    query.setBytes(1, text.getBytes(UTF_8));
                    if (query.executeQuery().next()) {
                        places.add("table " + table);
                    }
                }
            }
        }
        return places;
    }
}
