package dev.sepia.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.interfaces.AuthorisedInterface;
import dev.sepia.core.interfaces.InterfaceId;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AuthorisationTest extends GatewayFixture {
    @Test
    void aToolWithoutABindingLooksLikeOneThatDoesNotExist() throws IOException {
        JsonNode beforeItExists = call(OTHER, "notes__find");
        ScriptedServer server = server("find");
        InterfaceId id = grant("notes", server.endpoint()).id();
        assertThat(names(AGENT)).containsExactly("notes__find");

        assertThat(list(OTHER)).hasToString("{\"tools\":[]}");
        assertThat(call(OTHER, "notes__find")).isEqualTo(beforeItExists);
        assertThat(call(AGENT, "notes__missing").at("/error/message").asString())
                .isEqualTo("Unknown tool: notes__missing");
        String call = request("tools/call", "{\"name\":\"find\"}");
        assertThat(send(post(OTHER, "/mcp/interfaces/" + id.value(), call)).statusCode())
                .isEqualTo(404);
        assertThat(send(post(AGENT, "/mcp/workspaces/ws_foreign", call)).statusCode())
                .isEqualTo(404);
        assertThat(server.calls).isEmpty();
        assertThat(outcomes()).containsExactly("refused", "refused", "refused");
    }

    @Test
    void aRevokeStopsTheNextCall() throws IOException {
        ScriptedServer server = server("find");
        InterfaceId id = grant("notes", server.endpoint()).id();
        call(AGENT, "notes__find");
        ledger.revoke(AGENT, id);

        assertThat(call(AGENT, "notes__find").has("error")).isTrue();
        assertThat(names(AGENT)).isEmpty();
        assertThat(server.calls).hasSize(1);
    }

    @Test
    void theNextCallGoesToANewRevisionsEndpoint() throws IOException {
        ScriptedServer before = server("find");
        ScriptedServer after = server("find");
        InterfaceId id = grant("notes", before.endpoint()).id();
        call(AGENT, "notes__find");
        ledger.grant(AGENT, declare(id, "capsule", "notes", 2, after.endpoint()));
        call(AGENT, "notes__find");

        assertThat(before.calls).hasSize(1);
        assertThat(after.calls).hasSize(1);
    }

    @Test
    void aReinstalledServerGetsItsNameBack() throws IOException {
        InterfaceId retired = grant("notes", server("find").endpoint()).id();
        call(AGENT, "notes__find");
        ledger.revoke(AGENT, retired);
        ScriptedServer reinstalled = server("find");
        grant("notes", reinstalled.endpoint());
        call(AGENT, "notes__find");

        assertThat(reinstalled.calls).hasSize(1);
    }

    @Test
    void eachPrincipalHasOneSessionAndTheServerSeesNoCredential() throws Exception {
        ScriptedServer server = server("find");
        ledger.grant(OTHER, grant("notes", server.endpoint()));
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 10; i++) {
                threads.execute(() -> call(AGENT, "notes__find"));
                threads.execute(() -> call(OTHER, "notes__find"));
            }
        }

        assertThat(server.calls).hasSize(20);
        assertThat(server.sessions).hasSize(2);
        assertThat(server.headers)
                .allSatisfy(headers -> assertThat(headers.entrySet().toString())
                        .doesNotContain("Authorization", AGENT.value(), OTHER.value()));
    }

    @Test
    void aWarmCallCostsOneQueryOneRequestAndOneAuditRecordWithoutArguments() throws IOException {
        ScriptedServer server = server("find");
        AuthorisedInterface notes = grant("notes", server.endpoint());
        list(AGENT);
        ledger.queries.set(0);
        server.headers.clear();
        call(AGENT, "notes__find");

        assertThat(ledger.queries).hasValue(1);
        assertThat(server.headers).hasSize(1);
        assertThat(ledger.events).singleElement().satisfies(event -> {
            assertThat(event.actor()).isEqualTo(AGENT);
            assertThat(event.action()).isEqualTo("tool.called");
            assertThat(event.target()).isEqualTo(notes.id());
            assertThat(event.details())
                    .containsOnlyKeys("tool", "outcome", "durationMs", "bindingId", "revision")
                    .containsEntry("tool", "find")
                    .containsEntry("outcome", "succeeded")
                    .containsEntry("bindingId", notes.bindingId().value())
                    .containsEntry("revision", 1L);
        });
    }

    @Test
    void aResultThatCannotBeAuditedIsWithheld() throws IOException {
        grant("notes", server("find").endpoint());
        ledger.auditFails = true;

        assertThat(call(AGENT, "notes__find").at("/result/content/0/text").asString())
                .contains("could not audit", "may have run");
    }
}
