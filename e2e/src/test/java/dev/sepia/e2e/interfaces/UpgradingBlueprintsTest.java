package dev.sepia.e2e.interfaces;

import static dev.sepia.e2e.interfaces.TestLedger.bean;
import static dev.sepia.e2e.interfaces.TestWorkspace.server;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Role;
import dev.sepia.core.binding.Binding;
import dev.sepia.core.binding.Delivery;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.blueprint.BindingProposal;
import dev.sepia.core.blueprint.InterfaceBlueprint;
import dev.sepia.core.declaration.Declaration;
import dev.sepia.core.interfaces.Condition;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.Interfaces;
import dev.sepia.core.interfaces.Owner;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UpgradingBlueprintsTest {
    private static final String URL = "https://app.example.test/mcp";
    private static final String VERSION = "2025-11-25";

    private final TestWorkspace workspace = new TestWorkspace();
    private final TestCapsule capsule = new TestCapsule(workspace);
    private InterfaceId tools;

    @BeforeEach
    void install() {
        capsule.apply(URL, blueprint("tools", "tools", VERSION, "One"));
        tools = workspace.interfaces().getFirst().id();
    }

    @Test
    void anUpgradeAddsChangesAndRetires() {
        capsule.apply(URL, blueprint("tools", "tools", VERSION, "Two"), blueprint("more", "more", VERSION, "More"));
        assertThat(titles()).containsExactly("Two", "More");
        assertThat(workspace.read(tools).revision()).isEqualTo(2);

        capsule.apply(URL, blueprint("more", "more", VERSION, "More"));
        assertThat(titles()).containsExactly("More");
        assertThat(workspace.bindings(tools)).singleElement().matches(Binding::isRevoked);

        capsule.apply(URL, blueprint("tools", "tools", VERSION, "Back"));
        assertThat(titles()).containsExactly("Back");
    }

    @Test
    void theSameBlueprintsChangeNothing() {
        String entityTag = workspace.read(tools).entityTag();

        capsule.apply(URL, blueprint("tools", "tools", VERSION, "One"));

        assertThat(workspace.read(tools).entityTag()).isEqualTo(entityTag);
        assertThat(workspace.bindings(tools)).hasSize(1);
        assertThat(conflict()).isEmpty();
    }

    @Test
    void aChangedSpecIsUnusableUntilTheLastStep() {
        capsule.materialize(blueprint("tools", "tools", VERSION, "Two"));
        assertThat(titles()).isEmpty();
        capsule.resolve();
        assertThat(titles()).isEmpty();
        capsule.readyBindings();
        assertThat(titles()).containsExactly("Two");
    }

    @Test
    void twoInterfacesCanSwapNamesWithoutANewRevision() {
        capsule.apply(URL, blueprint("tools", "tools", VERSION, "One"), blueprint("more", "more", VERSION, "More"));
        capsule.apply(URL, blueprint("tools", "more", VERSION, "One"), blueprint("more", "tools", VERSION, "More"));

        assertThat(workspace.interfaces()).extracting(Interface::name).containsExactly("more", "tools");
        assertThat(workspace.interfaces()).extracting(Interface::revision).containsOnly(1L);
    }

    @Test
    void anEditWinsUntilItMatchesTheBlueprintAgain() {
        workspace.edit(tools, server(capsule.id, VERSION, "Mine"));
        capsule.apply(URL, blueprint("tools", "tools", VERSION, "Two"));
        assertThat(titles()).containsExactly("Mine");
        assertThat(conflict()).hasValue("InterfaceOverruled");

        workspace.edit(tools, server(capsule.id, VERSION, "Two"));
        capsule.apply(URL, blueprint("tools", "tools", VERSION, "Two"));
        capsule.apply(URL, blueprint("tools", "tools", VERSION, "Three"));
        assertThat(titles()).containsExactly("Three");
        assertThat(conflict()).isEmpty();
    }

    @Test
    void aRevocationWinsEvenAcrossANewVersion() {
        workspace.revoke(workspace.bindings(tools).getFirst());

        capsule.apply(URL, blueprint("tools", "tools", "2026-07-28", "Two"));

        assertThat(titles()).isEmpty();
        assertThat(conflict()).hasValue("BindingOverruled");
    }

    @Test
    void whatAPersonRetiredStaysRetired() {
        bean(Interfaces.class)
                .retire(workspace.owner, tools, workspace.read(tools).entityTag());

        capsule.apply(URL, blueprint("tools", "tools", VERSION, "One"));

        assertThat(workspace.interfaces()).singleElement().matches(Interface::isRetired);
        assertThat(conflict()).hasValue("InterfaceOverruled");
    }

    @Test
    void aNewVersionKeepsOnlyTheGrantsThatTheBlueprintMakesAnew() {
        Caller colleague = workspace.member(Role.MEMBER);
        workspace.grant(tools, Subject.of(colleague.principalId()));

        capsule.apply(URL, blueprint("tools", "tools", "2026-07-28", "Two"));

        assertThat(titles()).containsExactly("Two");
        assertThat(workspace.usableBy(colleague)).isEmpty();
        assertThat(workspace.bindings(tools))
                .extracting(binding ->
                        binding.status().conditions().all().getFirst().reason())
                .containsExactly("BlueprintChanged", "InterfaceTypeChanged", "Resolved");
    }

    @Test
    void aNameThatSomeoneElseTookStopsTheStep() {
        var manual = new Declaration("more", null, server(capsule.id, VERSION, "Manual"));
        var _ = bean(Interfaces.class).create(workspace.owner, workspace.id, Owner.of(capsule.id), manual);

        assertThatThrownBy(() -> capsule.materialize(blueprint("more", "more", VERSION, "More")))
                .hasMessageContaining("needs the name more");
        assertThat(titles()).containsExactly("One");
    }

    private static InterfaceBlueprint blueprint(String key, String name, String version, String title) {
        var installer = new BindingProposal.Placeholder("installing_principal");
        var proposal = new BindingProposal(
                "installer", null, installer, List.of(TestWorkspace.INVOKE), new Delivery("none", null, null));
        return new InterfaceBlueprint(key, name, null, server(null, version, title), List.of(proposal));
    }

    private List<String> titles() {
        return workspace.usableBy(workspace.owner).stream()
                .map(usable -> usable.document().get("title").asString())
                .toList();
    }

    private Optional<String> conflict() {
        return workspace
                .read(tools)
                .status()
                .conditions()
                .find("BlueprintConflict")
                .map(Condition::reason);
    }
}
