package dev.sepia.core.sealing;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

@ConfigurationProperties("sepia")
record SealingSettings(@DefaultValue("") String keysetFile) {
    SealingSettings {
        if (keysetFile.isBlank()) {
            throw new IllegalArgumentException("Set SEPIA_KEYSET_FILE to a file made by `sepia keyset create FILE`.");
        }
    }
}
