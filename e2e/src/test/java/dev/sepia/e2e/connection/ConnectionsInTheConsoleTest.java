package dev.sepia.e2e.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.e2e.console.Tab;
import dev.sepia.e2e.stack.DevStack;
import java.net.URI;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The same in the console. */
class ConnectionsInTheConsoleTest extends ConnectionStory {
    ConnectionsInTheConsoleTest() {
        super(DevStack.shared());
    }

    @Test
    void anAdminAddsAServerSignsInRestrictsItAndRemovesIt() {
        ExternalServer keyed = anotherServer();
        keyed.key = "Bearer " + UUID.randomUUID();
        server.overrides.put("/authorize", exchange -> {
            String answer = server.consent(URI.create(server.origin() + exchange.getRequestURI()), "kim");
            exchange.getResponseHeaders().add("Location", admin.api().url() + answer);
            exchange.sendResponseHeaders(302, -1);
        });

        try (var tab = Tab.signedInAs(admin)) {
            tab.open("/connections")
                    .shows("No Connections yet")
                    .look("connections-empty")
                    .follow("Add a server")
                    .shows("Name in Sepia")
                    .look("connections-new");
            tab.fill("Name in Sepia", Tab.MARKUP).fill("URL", keyed.url());
            tab.page().getByText("A key for everybody").click();
            tab.fill("Header's value", keyed.key)
                    .press("Add")
                    .shows("name must be")
                    .look("connections-add");
            assertThat(tab.page().content()).doesNotContain(keyed.key);
            tab.fill("Name in Sepia", "search")
                    .fill("Header's value", keyed.key)
                    .press("Add")
                    .shows("Added.", "2 tools held");
            assertThat(tab.page().content()).doesNotContain(keyed.key);

            tab.open("/connections/new")
                    .fill("Name in Sepia", "tracker")
                    .fill("URL", server.url())
                    .press("Add");
            tab.shows("Not signed in", "Sign in to see them.").look("connection-signed-out");
            tab.page().navigate(tab.main().locator("form").first().getAttribute("action"));
            tab.shows("Sign in to tracker").look("connection-sign-in").press("Sign in");
            tab.shows("You are signed in to tracker")
                    .look("connection-signed-in")
                    .follow("Go to the Connection");
            approveTools();
            tab.page().getByLabel("Who may use it").selectOption("ADMIN");
            tab.press("Save").shows("Saved.", "2 tools ready").look("connection");
            assertThat(call(admin, WHOAMI)).isEqualTo("kim");
            assertThat(tools(admin.join("member"))).containsExactly("search__whoami", "search__wipe");
            tab.press("Update").shows("Updated.", "Signed in");
            tab.open("/connections")
                    .shows("search", "Signed in")
                    .look("connections")
                    .follow("tracker");
            tab.press("Sign out of tracker")
                    .shows("Your tokens are deleted.")
                    .press("Remove")
                    .shows("Removed tracker.");
        }
    }
}
