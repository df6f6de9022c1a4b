package dev.sepia.core.sealing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.crypto.tink.Aead;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Seals a short text that is kept outside the vault, such as in a cookie. It opens only for the same purpose. */
@Component
public class SealedText {
    private final Aead aead;

    SealedText(SealingSettings settings) {
        this.aead = Keysets.open(Path.of(settings.keysetFile())).aead();
    }

    public String seal(String purpose, String text) {
        try {
            byte[] sealed = aead.encrypt(text.getBytes(UTF_8), purpose.getBytes(UTF_8));
            return Base64.getUrlEncoder().withoutPadding().encodeToString(sealed);
        } catch (GeneralSecurityException failure) {
            throw new IllegalStateException("Cannot seal a " + purpose, failure);
        }
    }

    public Optional<String> open(String purpose, String sealed) {
        try {
            byte[] text = aead.decrypt(Base64.getUrlDecoder().decode(sealed), purpose.getBytes(UTF_8));
            return Optional.of(new String(text, UTF_8));
        } catch (GeneralSecurityException | IllegalArgumentException _) {
            return Optional.empty();
        }
    }
}
