package dev.sepia.core.output;

import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import dev.sepia.core.json.WireEnum;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

public enum OutputType implements WireEnum {
    STRING,
    URL,
    HOSTNAME,
    NUMBER,
    BOOLEAN,
    JSON;

    private static final Pattern HTTP_URL = Pattern.compile("(?i)https?://[^\\s/?#]\\S*");

    public boolean admits(JsonNode value) {
        return switch (this) {
            case STRING -> value.isString();
            case URL -> value.isString() && HTTP_URL.matcher(value.asString()).matches();
            case HOSTNAME ->
                value.isString()
                        && (InternetDomainName.isValid(value.asString())
                                || InetAddresses.isInetAddress(value.asString()));
            case NUMBER -> value.isNumber();
            case BOOLEAN -> value.isBoolean();
            case JSON -> true;
        };
    }
}
