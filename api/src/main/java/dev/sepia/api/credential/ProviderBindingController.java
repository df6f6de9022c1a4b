package dev.sepia.api.credential;

import dev.sepia.core.access.Caller;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.credential.ProviderBinding;
import dev.sepia.core.credential.ProviderBindings;
import dev.sepia.core.credential.ProviderConnection;
import dev.sepia.core.credential.ProviderConnectionId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Fields;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/capsules/{id}/provider-bindings")
@Tag(name = "Credentials")
class ProviderBindingController {
    private final ProviderBindings bindings;

    ProviderBindingController(ProviderBindings bindings) {
        this.bindings = bindings;
    }

    /** One binding as it is read and written. {@code moduleLocalName} is accepted for other clients' sake. */
    record ProviderBindingPart(
            @Nullable String provider,
            @Nullable ProviderConnectionId connectionId,
            @Nullable String moduleLocalName,
            @Nullable String childAlias,
            @Nullable String rootAlias,
            @Nullable String region) {

        static ProviderBindingPart of(ProviderConnection connection) {
            return new ProviderBindingPart(connection.purpose().provider(), connection.id(), null, null, null, null);
        }

        ProviderBinding toBinding() {
            if (childAlias != null || rootAlias != null || region != null) {
                throw ErrorCode.INVALID_ARGUMENT.exception(
                        "Sepia writes no provider blocks, so a binding takes no alias or region. Declare aliases in the"
                                + " module, and put the region among the credential's values.");
            }
            return new ProviderBinding(provider, Fields.required("bindings[].connectionId", connectionId));
        }
    }

    record ProviderBindingsBody(@Nullable List<ProviderBindingPart> bindings) {}

    record ProviderBindingSet(CapsuleId capsuleId, List<ProviderBindingPart> bindings) {}

    record ProviderBindingSetReply(ProviderBindingSet providerBindingSet) {}

    @GetMapping
    @Operation(summary = "Read which credentials a Capsule's Runs get")
    ProviderBindingSetReply getProviderBindings(Caller caller, @PathVariable CapsuleId id) {
        return new ProviderBindingSetReply(new ProviderBindingSet(
                id,
                bindings.get(caller, id).stream().map(ProviderBindingPart::of).toList()));
    }

    @PutMapping
    @Operation(summary = "Replace the set of credentials that a Capsule's Runs get")
    ProviderBindingSetReply setProviderBindings(
            Caller caller, @PathVariable CapsuleId id, @RequestBody ProviderBindingsBody body) {
        bindings.set(
                caller,
                id,
                Fields.required("bindings", body.bindings()).stream()
                        .map(part -> Fields.required("bindings[]", part).toBinding())
                        .toList());
        return getProviderBindings(caller, id);
    }
}
