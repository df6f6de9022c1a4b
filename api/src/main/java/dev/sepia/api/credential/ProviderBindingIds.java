package dev.sepia.api.credential;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.sepia.core.credential.ProviderBinding;
import dev.sepia.core.credential.ProviderConnectionId;
import dev.sepia.core.error.ErrorCode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The connections that an install names: a list of ids, or an object of ids by provider. */
public record ProviderBindingIds(List<ProviderBinding> bindings) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static ProviderBindingIds read(JsonNode given) {
        if (!given.isContainer() || !given.valueStream().allMatch(JsonNode::isString)) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "Give a list of connection ids, or an object of them by provider.");
        }
        Stream<ProviderBinding> bindings = given.isArray()
                ? given.valueStream().map(id -> binding(null, id))
                : given.propertyStream().map(entry -> binding(entry.getKey(), entry.getValue()));
        return new ProviderBindingIds(bindings.toList());
    }

    private static ProviderBinding binding(@Nullable String provider, JsonNode id) {
        return new ProviderBinding(
                provider, new ProviderConnectionId(id.asString().strip()));
    }
}
