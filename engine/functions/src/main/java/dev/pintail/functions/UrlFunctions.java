package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.STRING;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that take URLs apart, and escape their parts. */
final class UrlFunctions {
    private UrlFunctions() {}

    static void define(Registry registry) {
        registry.java(
                "url_encode",
                List.of(STRING),
                STRING,
                values -> URLEncoder.encode((String) values.getFirst(), StandardCharsets.UTF_8));
        registry.fallibleCallback("url_decode", List.of(STRING), STRING, values -> decoded((String) values.getFirst()));
        registry.fallibleCallback(
                "url_part",
                List.of(STRING, STRING),
                STRING,
                values -> part((String) values.get(0), (String) values.get(1)));
        for (OnError onError : OnError.values()) {
            String part = onError.callback("url_part", "$0", "$1");
            registry.sql(onError.named("url_decode"), List.of(STRING), STRING, onError.callback("url_decode", "$0"));
            registry.sql(onError.named("parse_url"), List.of(STRING, STRING), STRING, part);
            // The key is a regular expression. The sign before its value tells an empty value from none.
            registry.sql(
                    onError.named("parse_url"),
                    List.of(STRING, STRING, STRING),
                    STRING,
                    "CASE WHEN $1 = 'QUERY' THEN substring(nullif(pintail_regexp_extract(" + part
                            + ", '(&|^)' || $2 || '(=[^&]*)', 2), ''), 2) END");
        }
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException _) {
            throw new PintailException(ErrorCode.INVALID_VALUE, Texts.quote(text) + " has a malformed escape");
        }
    }

    private static @Nullable String part(String text, String part) {
        try {
            URI url = new URI(text);
            return switch (part) {
                case "PROTOCOL" -> url.getScheme();
                case "AUTHORITY" -> url.getRawAuthority();
                case "USERINFO" -> url.getRawUserInfo();
                case "HOST" -> url.getHost();
                case "PATH" -> url.getRawPath();
                case "QUERY" -> url.getRawQuery();
                case "FILE" ->
                    url.getRawQuery() == null ? url.getRawPath() : url.getRawPath() + "?" + url.getRawQuery();
                case "REF" -> url.getRawFragment();
                default -> null;
            };
        } catch (URISyntaxException _) {
            throw new PintailException(
                    ErrorCode.INVALID_VALUE, Texts.quote(text) + " is not a URL; try_parse_url gives null instead");
        }
    }
}
