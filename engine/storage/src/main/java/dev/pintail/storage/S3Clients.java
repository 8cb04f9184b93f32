package dev.pintail.storage;

import java.time.Duration;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;

/** Configures the S3 client from the standard AWS variables and files. */
final class S3Clients {
    private static final int CONNECTIONS = 128;
    private static final Duration LONGEST_STALL = Duration.ofSeconds(30);

    private S3Clients() {}

    static S3Client create() {
        return builder(LONGEST_STALL).build();
    }

    /** Takes how long an answer may stay silent before it is asked for again. */
    static S3ClientBuilder builder(Duration longestStall) {
        S3EndpointProvider endpoints = S3EndpointProvider.defaultProvider();
        return S3Client.builder()
                .httpClientBuilder(Apache5HttpClient.builder()
                        .maxConnections(CONNECTIONS)
                        .socketTimeout(longestStall)
                        .connectionAcquisitionTimeout(Duration.ofMinutes(5)))
                .overrideConfiguration(S3Retries::configure)
                .region(region())
                .crossRegionAccessEnabled(true)
                // Servers other than AWS seldom have a host name for each bucket, chunked signing or the newer
                // checksums.
                .endpointProvider(request -> endpoints.resolveEndpoint(
                        request.copy(copy -> copy.forcePathStyle(request.endpoint() != null))))
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
    }

    private static Region region() {
        try {
            return new DefaultAwsRegionProviderChain().getRegion();
        } catch (SdkClientException unset) {
            // S3 redirects from here to the bucket's own region.
            return Region.US_EAST_1;
        }
    }
}
