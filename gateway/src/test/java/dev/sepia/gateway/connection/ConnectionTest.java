package dev.sepia.gateway.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Credential;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.Scope;
import dev.sepia.core.access.WorkspaceId;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionTest {
    private static final WorkspaceId WORKSPACE = new WorkspaceId("ws_1");
    private static final PrincipalId PERSON = new PrincipalId("prn_1");
    private static final Connection TRACKER = new Connection(
            ConnectionId.next(),
            WORKSPACE,
            "tracker",
            "tracker",
            Role.MEMBER,
            URI.create("https://mcp.example.test"),
            "Authorization",
            null,
            PERSON,
            Instant.EPOCH,
            1,
            null);

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCapsuleThatActsForAnOwnerMayUseItOnlyIfItIsFirstParty(boolean firstParty) {
        var client = new Credential.CapsuleClient(new PrincipalId("pairwise"), firstParty);
        var app = new Caller(
                PERSON,
                false,
                Scope.WRITE,
                Map.of(WORKSPACE, Role.OWNER),
                new Credential(Credential.Kind.DELEGATED_TOKEN, "grant", WORKSPACE, client));

        assertThat(TRACKER.mayBeUsedBy(app)).isEqualTo(firstParty);
    }
}
