package dev.sepia.api.interfaces;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.api.web.Creation;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.binding.Binding;
import dev.sepia.core.binding.Bindings;
import dev.sepia.core.binding.Explanation;
import dev.sepia.core.binding.Explanations;
import dev.sepia.core.binding.Terms;
import dev.sepia.core.binding.UsableInterfaces;
import dev.sepia.core.interfaces.BindingId;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/interfaces/{target}")
@Tag(name = "Interfaces")
class BindingController {
    private final Bindings bindings;
    private final UsableInterfaces usable;
    private final Explanations explanations;

    BindingController(Bindings bindings, UsableInterfaces usable, Explanations explanations) {
        this.bindings = bindings;
        this.usable = usable;
        this.explanations = explanations;
    }

    record BindingList(List<BindingView> bindings, @Nullable String nextCursor) {}

    @PostMapping("/bindings")
    @Operation(summary = "Let a Principal or a role use an Interface")
    ResponseEntity<BindingView> grantBinding(
            Caller caller, @PathVariable InterfaceId target, @RequestBody Terms terms, Creation creation) {
        BindingId id = creation.once(
                terms,
                BindingId::new,
                () -> bindings.grant(caller, target, terms).id());
        return creation.reply(BindingView.of(bindings.get(caller, target, id)));
    }

    @GetMapping("/bindings")
    @Operation(summary = "List an Interface's bindings, or with a permission the caller's own Ready ones")
    BindingList listBindings(
            Caller caller,
            @PathVariable InterfaceId target,
            @RequestParam(required = false) @Nullable String permission,
            PageRequest request) {
        Page<Binding> page = permission == null
                ? bindings.list(caller, target, request)
                : new Page<>(usable.bindings(caller, target, permission), null);
        return new BindingList(page.map(BindingView::of).items(), page.nextCursor());
    }

    @GetMapping("/bindings/{id}")
    @Operation(summary = "Read a binding, or with a permission only if it is the caller's and Ready")
    BindingView getBinding(
            Caller caller,
            @PathVariable InterfaceId target,
            @PathVariable BindingId id,
            @RequestParam(required = false) @Nullable String permission) {
        return BindingView.of(
                permission == null ? bindings.get(caller, target, id) : usable.binding(caller, target, id, permission));
    }

    @DeleteMapping("/bindings/{id}")
    @Operation(summary = "Revoke a binding")
    BindingView revokeBinding(Caller caller, @PathVariable InterfaceId target, @PathVariable BindingId id) {
        return BindingView.of(bindings.revoke(caller, target, id));
    }

    @GetMapping("/explain")
    @Operation(summary = "Say why a Principal, by default the caller, may or may not use an Interface")
    Explanation explainAccess(
            Caller caller,
            @PathVariable InterfaceId target,
            @RequestParam(required = false) @Nullable PrincipalId principal,
            @RequestParam(required = false) @Nullable String permission) {
        return explanations.explain(caller, target, requireNonNullElse(principal, caller.subject()), permission);
    }
}
