package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ThrottleTest {
    private static final String PATH = "/v1/identity";

    @AutoClose
    private TestService service;

    private TestCaller sales;
    private TestCaller stock;

    @BeforeEach
    void startWithTimeStandingStill(@TempDir Path home) throws IOException {
        service = new TestService(home, TestService.tenants("sales", "stock"), Optional.empty());
        service.throttleStep = Duration.ZERO;
        sales = service.userOf("sales");
        stock = service.userOf("stock");
    }

    @Test
    void aTenantPastItsRateWaitsAndOthersDoNot() throws Exception {
        for (int i = 0; i < 10 * TestService.REQUESTS_PER_SECOND; i++) {
            assertThat(sales.get(PATH).statusCode()).isEqualTo(200);
        }

        assertThrottled(sales.get(PATH), "sales is over its limit of 2 requests a second");
        assertThrottled(sales.post("/v1/jobs", JobRequest.ofSql("rows 1", Map.of(), JobSettings.DEFAULT)), "sales");
        assertThat(stock.get(PATH).statusCode()).isEqualTo(200);
        service.throttleStep = Duration.ofSeconds(1);
        assertThat(sales.get(PATH).statusCode()).isEqualTo(200);
    }

    @Test
    void guessesStopBeingCheckedButKnownCallersGoOn() throws Exception {
        assertThat(sales.get(PATH).statusCode()).isEqualTo(200);
        for (int guess = 0; guess < 200; guess++) {
            assertThat(service.bearing("guess" + guess).get(PATH).statusCode()).isEqualTo(401);
        }

        assertThrottled(service.bearing("another").get(PATH), "20 wrong credentials a second");
        // A right guess looks no different.
        assertThrottled(stock.get(PATH), "20 wrong credentials a second");
        assertThat(sales.get(PATH).statusCode()).isEqualTo(200);
        service.throttleStep = Duration.ofSeconds(1);
        assertThat(stock.get(PATH).statusCode()).isEqualTo(200);
    }

    private static void assertThrottled(HttpResponse<String> response, String words) {
        assertThat(response.statusCode()).isEqualTo(429);
        assertThat(response.headers().firstValue("Retry-After")).contains("1");
        assertThat(response.body()).contains("TOO_MANY_REQUESTS", words);
    }
}
