package dev.sepia.e2e.interfaces;

import static dev.sepia.e2e.interfaces.TestLedger.bean;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.access.Bootstrap;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Members;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Principals;
import dev.sepia.core.access.Role;
import dev.sepia.core.access.Scope;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.binding.Binding;
import dev.sepia.core.binding.Bindings;
import dev.sepia.core.binding.Delivery;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.binding.Terms;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.declaration.Access;
import dev.sepia.core.declaration.Declaration;
import dev.sepia.core.declaration.Input;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.interfaces.AuthorisedInterface;
import dev.sepia.core.interfaces.AuthorisedInterfaces;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceFilter;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.Interfaces;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.json.Json;
import dev.sepia.core.storage.PageRequest;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A new Workspace in the {@link TestLedger}, with short ways to act as its owner. */
final class TestWorkspace {
    static final String INVOKE = "mcp.invoke";

    final WorkspaceId id;
    final Caller owner;

    TestWorkspace() {
        Bootstrap.Login login = bean(Bootstrap.class).operatorOwning("w" + UUID.randomUUID());
        id = login.workspace();
        owner = new Caller(login.principal(), true, Scope.ADMIN, Map.of(id, Role.OWNER));
    }

    /** An MCP server whose endpoint is the Output {@code url} of the Capsule, or of its own when in a blueprint. */
    static InterfaceSpec server(@Nullable CapsuleId capsule, String version, String title) {
        JsonNode document = Json.MAPPER
                .createObjectNode()
                .put("transport", "streamable-http")
                .put("title", title);
        Map<String, Input> inputs = Map.of("endpoint", new Input.CapsuleOutput(capsule, "url", null));
        return new InterfaceSpec(
                "mcp.server", version, document, null, inputs, new Access(Access.Visibility.WORKSPACE, null, null));
    }

    Caller member(Role role) {
        PrincipalId principal =
                bean(Principals.class).create(owner, role.wireName()).id();
        bean(Members.class).add(owner, id, principal, role);
        return new Caller(principal, false, Scope.WRITE, Map.of(id, role));
    }

    Interface declare(String name, InterfaceSpec spec) {
        return bean(Interfaces.class)
                .create(owner, id, new Owner(Owner.Kind.WORKSPACE, id.value()), new Declaration(name, null, spec));
    }

    Interface read(InterfaceId target) {
        return bean(Interfaces.class).get(owner, target);
    }

    /** Retired ones too, oldest first. */
    List<Interface> interfaces() {
        var all = new InterfaceFilter(id, null, null, null, null, null, true);
        return bean(Interfaces.class)
                .list(owner, all, new PageRequest(100, null))
                .items();
    }

    void edit(InterfaceId target, InterfaceSpec spec) {
        bean(Interfaces.class).edit(owner, target, read(target).entityTag(), new Interfaces.Edit(null, null, spec));
    }

    @CanIgnoreReturnValue
    Binding grant(InterfaceId target, Subject subject) {
        return bean(Bindings.class)
                .grant(owner, target, new Terms(subject, List.of(INVOKE), new Delivery("none", null, null)));
    }

    void revoke(Binding binding) {
        bean(Bindings.class).revoke(owner, binding.interfaceId(), binding.id());
    }

    List<Binding> bindings(InterfaceId target) {
        return bean(Bindings.class)
                .list(owner, target, new PageRequest(100, null))
                .items();
    }

    List<AuthorisedInterface> usableBy(Caller caller) {
        return bean(AuthorisedInterfaces.class).list(caller, id, "mcp.server", INVOKE);
    }

    List<String> endpointsOf(Caller caller) {
        return usableBy(caller).stream()
                .map(usable -> usable.resolvedInputs().get("endpoint").asString())
                .toList();
    }
}
