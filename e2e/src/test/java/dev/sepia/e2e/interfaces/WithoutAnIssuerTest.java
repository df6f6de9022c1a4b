package dev.sepia.e2e.interfaces;

import static dev.sepia.e2e.interfaces.TestLedger.bean;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.core.binding.Binding;
import dev.sepia.core.binding.BindingStatus;
import dev.sepia.core.binding.Bindings;
import dev.sepia.core.binding.Delivery;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.binding.Terms;
import dev.sepia.core.declaration.Access;
import dev.sepia.core.declaration.Input;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.json.Json;
import dev.sepia.core.ownership.Claim;
import dev.sepia.core.ownership.Proofs;
import dev.sepia.core.token.InterfaceTokens;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.StringNode;

/** This package's ledger has no public URL. */
class WithoutAnIssuerTest {
    @Test
    void anOauth2BindingIsNotReadyAndEveryRefusalNamesTheSetting() {
        var workspace = new TestWorkspace();
        var spec = new InterfaceSpec(
                "notes.api",
                "1",
                Json.MAPPER.createObjectNode(),
                null,
                Map.of("url", new Input.Literal(StringNode.valueOf("https://notes.example.test"))),
                new Access(Access.Visibility.WORKSPACE, null, "url"));
        InterfaceId notes = workspace.declare("notes", spec).id();
        var terms = new Terms(
                Subject.of(workspace.owner.principalId()), List.of("notes.read"), new Delivery("oauth2", null, null));

        Binding binding = bean(Bindings.class).grant(workspace.owner, notes, terms);

        assertThat(binding.status().phase()).isEqualTo(BindingStatus.Phase.NOT_READY);
        assertThat(binding.status().conditions().toString()).contains("UnsupportedDelivery", "SEPIA_PUBLIC_URL");
        Proofs proofs = bean(Proofs.class);
        Claim claim = proofs.find(notes).orElseThrow();
        Claim checked = proofs.record(claim, proofs.decide(claim).orElseThrow()).orElseThrow();
        assertThatThrownBy(checked::requireProved).hasMessageContaining("SEPIA_PUBLIC_URL");
        assertThatThrownBy(() -> bean(InterfaceTokens.class).exchange(workspace.owner, notes, "notes.read"))
                .hasMessageContaining("SEPIA_PUBLIC_URL");
    }
}
