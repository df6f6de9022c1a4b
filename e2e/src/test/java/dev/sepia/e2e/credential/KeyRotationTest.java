package dev.sepia.e2e.credential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.cli.Main;
import dev.sepia.cli.dev.LocalPostgres;
import dev.sepia.cli.dev.LoopbackPorts;
import dev.sepia.cli.shell.Shell;
import dev.sepia.cli.shell.Terminal;
import dev.sepia.core.access.Bootstrap;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.Scope;
import dev.sepia.core.credential.DownloadCredentials;
import dev.sepia.core.credential.Material;
import dev.sepia.core.credential.ProviderConnections;
import dev.sepia.core.credential.Purpose;
import dev.sepia.core.json.Json;
import dev.sepia.core.sealing.GatewayVault;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import dev.sepia.e2e.interfaces.TestLedger;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.SepiaProcess;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;

/** An operator replaces the sealing key, and forgets to restart a process before dropping the old one. */
class KeyRotationTest {
    private final Path directory = Scratch.folder("rotation");
    private final Path keyset = directory.resolve("keyset.json");

    @Test
    void everythingOpensWithTheNewKeyAloneAndNothingMoreIsSealedWithTheOld() throws Exception {
        var large = new SealedName("state/large");
        var ofAConnection = new SealedName("mcp-tokens/1");
        String severalChunks = "state".repeat(300_000);
        assertThat(keyset("create")).isZero();
        JsonNode oldKey = Json.MAPPER.readTree(keyset).get("primaryKeyId");

        try (var postgres = LocalPostgres.start(directory.resolve("postgres"));
                var stale = TestLedger.start(postgres, keyset)) {
            Bootstrap.Login login = stale.getBean(Bootstrap.class).operatorOwning("operations");
            storeToken(stale, login, "registry.example.test");
            stale.getBean(Vault.class).put(large, severalChunks);
            stale.getBean(GatewayVault.class).put(ofAConnection, "token");

            assertThat(keyset("rotate")).isZero();
            assertThat(keyset("prune")).as("before the new key is promoted").isOne();
            storeToken(stale, login, "second.example.test");
            assertThat(keyset("promote")).isZero();
            var settings = Map.of(
                    "SEPIA_DATABASE_URL", postgres.jdbcUrl(),
                    "SEPIA_DATABASE_PASSWORD", postgres.password(),
                    "SEPIA_TEMPORAL_ADDRESS",
                            "127.0.0.1:" + LoopbackPorts.remembered(directory.resolve("unused-port")));
            SepiaProcess prune = SepiaProcess.start(settings, "keyset", "prune", keyset.toString());
            assertThat(prune.awaitExit()).as(prune::output).isZero();

            assertThat(Json.MAPPER.readTree(keyset).findValues("keyId"))
                    .hasSize(1)
                    .doesNotContain(oldKey);
            assertThatThrownBy(() -> storeToken(stale, login, "late.example.test"))
                    .hasMessageContaining("Restart it");

            try (var restarted = TestLedger.start(postgres, keyset)) {
                storeToken(restarted, login, "late.example.test");
                assertThat(restarted.getBean(DownloadCredentials.class).registryTokens(login.workspace()))
                        .hasSize(3)
                        .allSatisfy((host, token) -> assertThat(token).isEqualTo("token-of-" + host));
                assertThat(restarted.getBean(Vault.class).get(large, String.class))
                        .isEqualTo(severalChunks);
                assertThat(restarted.getBean(GatewayVault.class).find(ofAConnection, String.class))
                        .contains("token");
            }
        }
    }

    private int keyset(String command) {
        var nowhere = OutputStream.nullOutputStream();
        return Main.run(
                new Shell(Map.of(), directory, new Terminal(nowhere, nowhere, null, false)),
                "keyset",
                command,
                keyset.toString());
    }

    private static void storeToken(ConfigurableApplicationContext ledger, Bootstrap.Login login, String host) {
        var owner = new Caller(login.principal(), true, Scope.ADMIN, Map.of(login.workspace(), Role.OWNER));
        var token = new Material(Map.of("token", "token-of-" + host), List.of(), Set.of());
        ledger.getBean(ProviderConnections.class)
                .create(
                        owner,
                        login.workspace(),
                        new ProviderConnections.Request(host, Purpose.ofRegistry(host), null, token));
    }
}
