package dev.sepia.api.interfaces;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sepia.core.interfaces.Interface;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.json.Json;
import org.springframework.stereotype.Component;
import tools.jackson.core.io.SerializedString;
import tools.jackson.databind.util.RawValue;

/** Agents list the same Interfaces all day, so each is written as JSON again only when it has changed. */
@Component
class WrittenInterfaces {
    private static final int MOST_CHARACTERS = 4 << 20;

    private final Cache<InterfaceId, Written> recent = Caffeine.newBuilder()
            .maximumWeight(MOST_CHARACTERS)
            .<InterfaceId, Written>weigher((_, written) -> written.json().charLength())
            .executor(Runnable::run)
            .build();

    private record Written(Interface shown, SerializedString json) {}

    /** A copy that is only equal takes the place of the old one, because the next list will bring that very copy. */
    @SuppressWarnings("ReferenceEquality")
    RawValue of(Interface shown) {
        Written known = recent.getIfPresent(shown.id());
        if (known == null || known.shown() != shown) {
            known = new Written(
                    shown,
                    known != null && known.shown().equals(shown)
                            ? known.json()
                            : new SerializedString(Json.MAPPER.writeValueAsString(InterfaceView.of(shown))));
            recent.put(shown.id(), known);
        }
        return new RawValue(known.json());
    }
}
