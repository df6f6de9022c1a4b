package dev.sepia.e2e.interfaces;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.sepia.e2e.stack.Cli;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Team;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A person sees the launchers that they are bound to, and opens a file in the app that suits it. */
class OpeningAppsTest {
    private final Team team = DevStack.shared().newTeam();
    private final Declaring declaring = new Declaring(team);
    private final Cli cli = new Cli(team);

    @Test
    void launchersComeInTheirOrderAndGoWithTheirBinding() {
        launcher("zebra", "\"display\": {\"title\": \"apple\"}");
        launcher("banana", "\"display\": {\"title\": 7, \"sortOrder\": \"first\"}");
        launcher("last", "\"display\": {\"title\": \"Zoo\", \"sortOrder\": 2.5}");
        declaring.literal(
                "unbound",
                "interface.ui.surface",
                "1",
                "{\"launcher\": true}",
                Map.of("url", "https://app.example.test/"),
                Map.of());

        assertThat(each(team.api().list(team.path() + "/launchers?limit=1", "launchers"), "/display/title"))
                .containsExactly("Zoo", "apple", "banana");

        cli.ok("interfaces", "revoke", "ZEBRA", "--role", "Viewer");
        cli.ok("interfaces", "grant", "unbound", "--principal", team.principalId());
        assertThat(cli.ok("apps", "list"))
                .containsSubsequence("Zoo", "banana", "unbound")
                .doesNotContain("apple");
    }

    @Test
    void aCursorTellsNothingOfAnotherWorkspacesApp() {
        launcher("zebra", "\"display\": {}");
        String foreign = new Declaring(DevStack.shared().newTeam())
                .literal(
                        "apple",
                        "interface.ui.surface",
                        "1",
                        "{\"launcher\": true}",
                        Map.of("url", "https://app.example.test/"),
                        Map.of());

        Reply page = team.api().get(team.path() + "/launchers?cursor=" + foreign.substring("/interfaces/".length()));

        assertThat(page.refused(409)).contains("Read it again");
    }

    @Test
    void theSidebarFallsBackAndNoIconOrPathLeavesTheAppUnsafely() {
        launcher(
                "a",
                "\"display\": {\"icon\": \"/icon.svg\"}, \"sidebar\": {\"label\": \"Inbox\", \"path\": \"/inbox?view=all\"}");
        launcher(
                "b",
                "\"display\": {\"icon\": \"javascript:void(0)\"}, \"sidebar\": {\"path\": \"//other.example.test/\"}");
        launcher(
                "c",
                "\"display\": {\"icon\": \"📓\"}, \"sidebar\": {\"icon\": \"http://other.example.test/i.png\", \"path\": \"/\\\\other\"}");
        launcher("d", "\"display\": {}");

        List<JsonNode> sidebar = team.api().list(team.path() + "/launchers?sidebar=true", "launchers");

        assertThat(each(sidebar, "/sidebar/label")).containsExactly("Inbox", "b", "c");
        assertThat(each(sidebar, "/sidebar/icon")).containsExactly("https://app.example.test/icon.svg", "app", "📓");
        assertThat(each(sidebar, "/sidebar/url"))
                .containsExactly(
                        "https://app.example.test/inbox?view=all",
                        "https://app.example.test/home",
                        "https://app.example.test/home");
    }

    @Test
    void aHandlerIsChosenByMimeTypeBeforeExtension() {
        handler("byName", "{\"extensions\": [\" MD \", \".tar.gz\"]}", "https://app.example.test/:id");
        handler("byType", "{\"mimeTypes\": [\"Text/Markdown\"]}", "https://app.example.test/:id");
        handler(
                "viaBoth",
                "{\"mimeTypes\": [\"text/markdown\"], \"extensions\": [\".md\"]}",
                "https://app.example.test/:id");

        assertThat(handlers("mimeType=text/markdown;charset=utf-8&fileName=Notes.MD"))
                .containsExactly("viaBoth", "byType", "byName");
        assertThat(handlers("extension=md")).containsExactly("byName", "viaBoth");
        assertThat(handlers("fileName=backup.2030.tar.gz")).containsExactly("byName");
        assertThat(handlers("fileName=run.cmd&mimeType=text/*")).isEmpty();
        assertThat(handlers("")).hasSize(3);

        handler("alsoByName", "{\"extensions\": [\"md\"]}", "https://app.example.test/:id");
        handler("withType", "{\"mimeTypes\": [\"text/markdown\"]}", "https://app.example.test/:id");
        for (int limit = 1; limit <= 3; limit++) {
            assertThat(handlers("mimeType=text/markdown&extension=md&limit=" + limit))
                    .containsExactly("viaBoth", "byType", "withType", "alsoByName", "byName");
        }
    }

    /** Past 500, another query finds them. */
    @Test
    void handlersKeepTheirOrderAmongHundreds() {
        List<String> byName =
                IntStream.range(100, 610).mapToObj(number -> "h" + number).toList();
        byName.parallelStream()
                .forEach(name -> handler(name, "{\"extensions\": [\"md\"]}", "https://app.example.test/:id"));
        handler(
                "h200both",
                "{\"mimeTypes\": [\"text/markdown\"], \"extensions\": [\"md\"]}",
                "https://app.example.test/:id");
        handler("h300type", "{\"mimeTypes\": [\"text/markdown\"]}", "https://app.example.test/:id");
        handler("h400other", "{\"extensions\": [\"png\"]}", "https://app.example.test/:id");

        assertThat(handlers("mimeType=text/markdown&extension=md"))
                .containsExactlyElementsOf(Iterables.concat(List.of("h200both", "h300type"), byName));
        assertThat(handlers("extension=png")).containsExactly("h400other");
    }

    @Test
    void aFilesIdStaysOneSegmentOfTheHandlersUrl() {
        handler("editor", "{\"extensions\": [\"md\"]}", "https://app.example.test/:idea/:id/edit?mode=wide#/at/:id");

        assertThat(cli.ok("apps", "open", "notes.md", "--id", "a/b c?$1&é").strip())
                .isEqualTo(
                        "https://app.example.test/:idea/%1$s/edit?mode=wide&space_id=%2$s#/at/%1$s",
                        "a%2Fb%20c%3F%241%26%C3%A9", team.workspaceId());
        assertThat(cli.run("apps", "open", "notes.md", "--id", "..").err()).contains("fileId must be");
        assertThat(cli.run("apps", "open", "photo.png").err()).contains("no app that opens photo.png");
    }

    @Test
    void anAppThatABrowserOpensTakesNoTokenDelivery() {
        launcher("home", "\"display\": {}");

        assertThat(declaring
                        .grant(Declaring.path(declaring.named("home")), "Role", "admin", "ui.open", "oauth2")
                        .refused(400))
                .contains("delivery.type must be none");
    }

    private void launcher(String name, String document) {
        Map<String, String> url = Map.of("url", "https://app.example.test/home");
        declaring.grantToAll(
                declaring.literal(
                        name, "interface.ui.surface", "1", "{\"launcher\": true, " + document + "}", url, Map.of()),
                "ui.open");
    }

    private void handler(String name, String document, String url) {
        declaring.grantToAll(
                declaring.literal(name, "interface.file.handler", "1", document, Map.of("openUrl", url), Map.of()),
                "file.open");
    }

    private List<String> handlers(String query) {
        return each(team.api().list(team.path() + "/file-handlers?" + query, "fileHandlers"), "/name");
    }

    private static List<String> each(List<JsonNode> items, String pointer) {
        return items.stream().map(item -> item.at(pointer).asString()).toList();
    }
}
