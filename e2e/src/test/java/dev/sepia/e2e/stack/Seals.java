package dev.sepia.e2e.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.TinkJsonProtoKeysetFormat;
import com.google.crypto.tink.aead.AeadConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.util.List;

/** Small values of the vault, as only the holder of both the database and the keyset can read and write them. */
public final class Seals {
    private final DevStack stack;
    private final Aead keys;

    public Seals(DevStack stack) throws GeneralSecurityException, IOException {
        this.stack = stack;
        AeadConfig.register();
        keys = TinkJsonProtoKeysetFormat.parseKeyset(
                        Files.readString(stack.data().resolve("keyset.json")),
                        RegistryConfiguration.get(),
                        InsecureSecretKeyAccess.get())
                .getPrimitive(RegistryConfiguration.get(), Aead.class);
    }

    public byte[] open(String name) throws GeneralSecurityException, SQLException {
        try (var database = stack.database();
                var query = database.prepareStatement("select ciphertext, edition from sealed_chunk where name = ?")) {
            query.setString(1, name);
            var row = query.executeQuery();
            row.next();
            return keys.decrypt(row.getBytes("ciphertext"), binding(name, row.getLong("edition")));
        }
    }

    public void copy(String original, List<String> names) throws GeneralSecurityException, SQLException {
        byte[] value = open(original);
        try (var database = stack.database();
                var insert = database.prepareStatement("insert into sealed_chunk values (?, 0, true, 0, ?)")) {
            for (String name : names) {
                insert.setString(1, name);
                insert.setBytes(2, keys.encrypt(value, binding(name, 0)));
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    private static byte[] binding(String name, long edition) {
        return (name + "#0." + edition).getBytes(UTF_8);
    }
}
