package dev.sepia.activities.tofu;

import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * Where providers come from. With either mirror set, no registry is asked for a provider.
 *
 * @param providerMirror a folder in the layout of {@code tofu providers mirror}, packed or unpacked
 * @param networkMirror the HTTPS address of a provider network mirror
 */
@ConfigurationProperties("sepia.tofu")
public record TofuSettings(
        @Nullable Path providerMirror, @Nullable URI networkMirror) {}
