package dev.sepia.core.sealing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.NamedLocks;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Encrypts and decrypts the rows of the vault. A row that was moved, reordered or cut short fails to open. */
@Component
class SealedChunks {
    private final JdbcClient jdbc;
    private final Keysets.Keys keys;

    SealedChunks(JdbcClient jdbc, SealingSettings settings) {
        this.jdbc = jdbc;
        this.keys = Keysets.open(Path.of(settings.keysetFile()));
    }

    /** The array is never shared or compared. */
    @SuppressWarnings("ArrayRecordComponent")
    record Chunk(String name, int position, boolean last, long edition, byte[] plaintext) {}

    void write(Chunk chunk) {
        byte[] ciphertext;
        try {
            ciphertext = keys.aead()
                    .encrypt(chunk.plaintext(), binding(chunk.name(), chunk.position(), chunk.last(), chunk.edition()));
        } catch (GeneralSecurityException failure) {
            throw new IllegalStateException("Cannot seal " + chunk.name(), failure);
        }
        int written = jdbc.sql("""
                insert into sealed_chunk (name, position, last, edition, ciphertext)
                select ?, ?, ?, ?, ? where not exists (select from retired_key where id = ?)
                on conflict (name, position) do update
                        set last = excluded.last, edition = excluded.edition, ciphertext = excluded.ciphertext""")
                .params(chunk.name(), chunk.position(), chunk.last(), chunk.edition(), ciphertext, keys.sealingId())
                .update();
        if (written == 0) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "sealing_key_retired",
                    "This process seals with a key that was dropped. Restart it with the current keyset file.");
        }
    }

    /** Once the transaction commits, no process writes with an older key. The lock waits for those that are writing now. */
    void retireOlderKeys() {
        jdbc.sql("lock table sealed_chunk in share mode").update();
        for (int id : keys.olderIds()) {
            jdbc.sql("insert into retired_key values (?) on conflict do nothing")
                    .param(id)
                    .update();
        }
    }

    Optional<Chunk> read(String name, int position) {
        return jdbc.sql("select * from sealed_chunk where name = ? and position = ?")
                .params(name, position)
                .query(this::open)
                .optional();
    }

    /** Locks and returns the row that follows the given one in the whole table. */
    Optional<Chunk> lockNext(String name, int position) {
        return jdbc.sql(
                        "select * from sealed_chunk where (name, position) > (?, ?) order by name, position limit 1 for update")
                .params(name, position)
                .query(this::open)
                .optional();
    }

    void lockSeries(String name) {
        NamedLocks.take(jdbc, "series/" + name);
    }

    int count(String name) {
        return jdbc.sql("select coalesce(max(position) + 1, 0) from sealed_chunk where name = ?")
                .param(name)
                .query(Integer.class)
                .single();
    }

    void deleteFrom(String name, int position) {
        jdbc.sql("delete from sealed_chunk where name = ? and position >= ?")
                .params(name, position)
                .update();
    }

    void deleteOlder(String kind, Instant before) {
        jdbc.sql("delete from sealed_chunk where name > ? and name < ? and created_at < ?")
                .params(kind + "/", kind + "/~", Timestamp.from(before))
                .update();
    }

    private Chunk open(ResultSet row, int unused) throws SQLException {
        String name = row.getString("name");
        int position = row.getInt("position");
        boolean last = row.getBoolean("last");
        long edition = row.getLong("edition");
        try {
            return new Chunk(
                    name,
                    position,
                    last,
                    edition,
                    keys.aead().decrypt(row.getBytes("ciphertext"), binding(name, position, last, edition)));
        } catch (GeneralSecurityException failure) {
            throw ErrorCode.FAILED_PRECONDITION
                    .exception(
                            "unsealing_failed",
                            "Cannot open " + name
                                    + ". Its key is not in this process's keyset, or the row was altered.")
                    .causedBy(failure);
        }
    }

    private static byte[] binding(String name, int position, boolean last, long edition) {
        return (name + "#" + position + (last ? "." : "+") + edition).getBytes(UTF_8);
    }
}
