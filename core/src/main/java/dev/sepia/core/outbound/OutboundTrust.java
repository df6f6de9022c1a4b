package dev.sepia.core.outbound;

import dev.sepia.core.error.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** The certificate authorities that outbound requests trust: the JVM's, and the operator's own. */
public final class OutboundTrust {
    private final List<Certificate> authorities = new ArrayList<>();
    private final SSLContext sslContext;

    public OutboundTrust(OutboundSettings settings) {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init((KeyStore) null);
            authorities.addAll(List.of(((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers()));
            Path caFile = settings.caFile();
            if (caFile != null) {
                authorities.addAll(read(caFile));
            }
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate authority : authorities) {
                store.setCertificateEntry("authority-" + store.size(), authority);
            }
            factory.init(store);
            sslContext = SSLContext.getInstance("TLS");
            sslContext.init(null, factory.getTrustManagers(), null);
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("The JVM's trust store cannot be read.", e);
        }
    }

    private static Collection<? extends Certificate> read(Path caFile) {
        try {
            byte[] pem = Files.readString(caFile).replace("\uFEFF", "").getBytes(StandardCharsets.UTF_8);
            var certificates =
                    CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(pem));
            if (certificates.isEmpty()) {
                throw new CertificateException("The file is empty");
            }
            return certificates;
        } catch (CertificateException | IOException e) {
            throw ErrorCode.INVALID_ARGUMENT
                    .exception(
                            "sepia.outbound.ca-file: %s is not a readable file of PEM certificates.".formatted(caFile))
                    .causedBy(e);
        }
    }

    public SSLContext sslContext() {
        return sslContext;
    }

    /** The same authorities as one PEM bundle, for programs such as Git and OpenTofu. */
    public String pem() {
        Base64.Encoder encoder = Base64.getMimeEncoder(64, new byte[] {'\n'});
        StringBuilder pem = new StringBuilder();
        try {
            for (Certificate authority : authorities) {
                pem.append("-----BEGIN CERTIFICATE-----\n")
                        .append(encoder.encodeToString(authority.getEncoded()))
                        .append("\n-----END CERTIFICATE-----\n");
            }
        } catch (CertificateException e) {
            throw new IllegalStateException(e);
        }
        return pem.toString();
    }
}
