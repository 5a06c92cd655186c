-- Written by the release that has format 2, on the test phone: eight nights of `run --check`, the last with the
-- own library at -O0 and an energy pass, and then `prune --keep 1`. Only its first 40 readings are here.
PRAGMA application_id = 1668440686;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE alerts (
  id INTEGER PRIMARY KEY,
  run TEXT NOT NULL REFERENCES runs,
  kind TEXT NOT NULL,             -- regression, improvement, lost, absent or unjudged
  device_id TEXT NOT NULL,
  device_name TEXT NOT NULL,
  result_id INTEGER REFERENCES results,
  text TEXT NOT NULL,
  delivered_at TEXT
);
INSERT INTO "alerts" VALUES(1,'20261230-004104-second','unjudged','TEST0001','Test Phone 1',NULL,'NO VERDICT on 1 cell that looked slower: measuring again was disturbed (preempted)','2026-12-30T00:41:26+00:00');
CREATE TABLE cells (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,       -- JSON: the axes that apply, by name, with an input's SHA-256
  library TEXT NOT NULL,
  algorithm TEXT NOT NULL,
  mode TEXT,
  padding TEXT,
  key_bits INTEGER,
  iterations INTEGER,
  aad_bytes INTEGER,
  size_bytes INTEGER,
  operation TEXT NOT NULL,
  accel TEXT NOT NULL,
  core TEXT NOT NULL,
  input TEXT,                     -- where the user's file lay at first
  memory_bytes INTEGER,
  lanes INTEGER,
  chunk_bytes INTEGER
);
INSERT INTO "cells" VALUES(1,'{"accel": "on", "algorithm": "SHA-256", "core": "big", "library": "mine", "operation": "hash", "size_bytes": 1024}','mine','SHA-256',NULL,NULL,NULL,NULL,NULL,1024,'hash','on','big',NULL,NULL,NULL,NULL);
INSERT INTO "cells" VALUES(2,'{"accel": "on", "algorithm": "SHA-256", "core": "big", "library": "boringssl", "operation": "hash", "size_bytes": 1024}','boringssl','SHA-256',NULL,NULL,NULL,NULL,NULL,1024,'hash','on','big',NULL,NULL,NULL,NULL);
INSERT INTO "cells" VALUES(3,'{"aad_bytes": 0, "accel": "on", "algorithm": "AES", "core": "big", "key_bits": 128, "library": "boringssl", "mode": "GCM", "operation": "encrypt", "padding": "NoPadding", "size_bytes": 1024}','boringssl','AES','GCM','NoPadding',128,NULL,0,1024,'encrypt','on','big',NULL,NULL,NULL,NULL);
CREATE TABLE devices (
  run TEXT NOT NULL REFERENCES runs,
  device_id TEXT NOT NULL,
  serial TEXT NOT NULL,
  name TEXT NOT NULL,             -- what reports call it; unique within the run
  kind TEXT NOT NULL,             -- phone, workstation, emulator, tv, board or other
  model TEXT NOT NULL,
  manufacturer TEXT,
  sdk INTEGER,
  release TEXT,
  fingerprint TEXT NOT NULL,
  abi TEXT,
  cpu TEXT,
  finished_at TEXT,               -- when it had done all its work
  spent_s REAL,                   -- of the budget
  PRIMARY KEY (run, device_id)
);
INSERT INTO "devices" VALUES('20261230-003915-second','TEST0001','127.0.0.1:6001','Test Phone 1','phone','Test Phone 1','Test',30,'11','test/phone/phone:11/1/1:user/release-keys','x86_64','AMD EPYC, 1 x 1.80 GHz + 1 x 2.40 GHz','2026-12-30T00:39:18+00:00',2.44638635799992698593e+00);
INSERT INTO "devices" VALUES('20261230-003925-second','TEST0001','127.0.0.1:6001','Test Phone 1','phone','Test Phone 1','Test',30,'11','test/phone/phone:11/1/1:user/release-keys','x86_64','AMD EPYC, 1 x 1.80 GHz + 1 x 2.40 GHz','2026-12-30T00:39:28+00:00',2.12999070299997583788e+00);
INSERT INTO "devices" VALUES('20261230-003937-second','TEST0001','127.0.0.1:6001','Test Phone 1','phone','Test Phone 1','Test',30,'11','test/phone/phone:11/1/1:user/release-keys','x86_64','AMD EPYC, 1 x 1.80 GHz + 1 x 2.40 GHz','2026-12-30T00:39:39+00:00',2.63086264999992636148e+00);
INSERT INTO "devices" VALUES('20261230-003950-second','TEST0001','127.0.0.1:6001','Test Phone 1','phone','Test Phone 1','Test',30,'11','test/phone/phone:11/1/1:user/release-keys','x86_64','AMD EPYC, 1 x 1.80 GHz + 1 x 2.40 GHz','2026-12-30T00:39:53+00:00',3.19313436200013711641e+00);
INSERT INTO "devices" VALUES('20261230-004006-second','TEST0001','127.0.0.1:6001','Test Phone 1','phone','Test Phone 1','Test',30,'11','test/phone/phone:11/1/1:user/release-keys','x86_64','AMD EPYC, 1 x 1.80 GHz + 1 x 2.40 GHz','2026-12-30T00:40:09+00:00',2.87196950199995626462e+00);
INSERT INTO "devices" VALUES('20261230-004028-second','TEST0001','127.0.0.1:6001','Test Phone 1','phone','Test Phone 1','Test',30,'11','test/phone/phone:11/1/1:user/release-keys','x86_64','AMD EPYC, 1 x 1.80 GHz + 1 x 2.40 GHz','2026-12-30T00:40:31+00:00',2.74755679099985172797e+00);
INSERT INTO "devices" VALUES('20261230-004045-second','TEST0001','127.0.0.1:6001','Test Phone 1','phone','Test Phone 1','Test',30,'11','test/phone/phone:11/1/1:user/release-keys','x86_64','AMD EPYC, 1 x 1.80 GHz + 1 x 2.40 GHz','2026-12-30T00:40:48+00:00',2.90161512300005597353e+00);
INSERT INTO "devices" VALUES('20261230-004104-second','TEST0001','127.0.0.1:6001','Test Phone 1','phone','Test Phone 1','Test',30,'11','test/phone/phone:11/1/1:user/release-keys','x86_64','AMD EPYC, 1 x 1.80 GHz + 1 x 2.40 GHz','2026-12-30T00:41:19+00:00',2.88818841600004816427e+00);
CREATE TABLE dumps (
  run TEXT NOT NULL REFERENCES runs,
  device_id TEXT NOT NULL,
  name TEXT NOT NULL,
  taken_at TEXT NOT NULL,
  content BLOB NOT NULL           -- UTF-8, compressed with zlib
);
INSERT INTO "dumps" VALUES('20261230-004104-second','TEST0001','getprop','2026-12-30T00:41:04+00:00',X'789C6D8F410A83301045F79EC20B3436B448F1145D7427226AC6361893303329F5F635DA82820CCCE63DFE9F29D1098F4E858EC5E81498AA48CB0710A7F797B390CA2A29B74A6343DF741C10F06FAE461BB451E20D48DA598160A021888A944702A921C2CB790B7B6D9F801EB5E508790ECF7C3C63DD8594D93C4520C0ECD7701A60A26D064F7EA98DD2FEF6CE07D1B43AC2CF2DAFF3EB21369A78A7D044A2758EEBCE8DDE00835ABEAA922F8B086F6F');
INSERT INTO "dumps" VALUES('20261230-004104-second','TEST0001','cpuinfo','2026-12-30T00:41:04+00:00',X'789CED54CD8EE3360C3EAF9F820F502C626F124CF7B63F050A6C07E8A1979E0459A26DEDE88723CA8E334F5FCA4EA60B147D8016132009FFC98FA4483919644EF9DD4738340B469BB27256B84F73993016673E3D7E6D0CCD30E8E0FC5534DDA909C9A27F2774BB931075C0EAF4F8157EF9FDCF2F0D17247271DC4D9C9134625793ACED413EE7D316F3F1D7971AA53B1E4FEF8F876363B49910D8BD54D353DBC1B7CF0D4D5776467BD8CA3A34EC7A2F91B9FA352665AC8A4D532356C1AED2E4CC5DE3A22B4E42DC645534D05C7557E44A2A5C0D527129DE6412CB59F0B8084EC1706E2EF46AEEB5641746FCC0221023143610380369846010CCFAB02503468250B268C6AAD160425AC4AC54B70F67307EF0334F10C20AC32A1158A2C9B783A9005F59804B77D7AAC7B56C262A91785BC276EC215B494DE083208F5C742CAAD69291D498928598C8C35A12259FC6ABB0629468B3D9214A54ABF6BE5414EA29A64B5443C667A0E8808C0FB37FB6CF5294140C4310086B7B16853888E8A8DAFDAF83B5DB200BC05EBA92C8C4B285B4A8AD8C0C55710133686458592F087A11D0ED59CAB559470BD395302F4ED611BC9E06555105521E476DAE60F2C39DD47DD8926A088EB57763AC6DFB60A576CA38603113245E2E5081D7BE31F7165C9F597EA8072EF2074B085B7B071EB9D7FB1495B6DF672ED007D7D6FA3AE0202314B603CC41FCE3B241CF96112D68BB8A85A6FB20EB6C8CBF488A492BE9DF06B40A37C2C03A62E9977667594C5F30A79DC34C25C3A58F497248E42C4B320747404FB3A0A12784A5F66EF97B26D9929432700E4D3FEF4B293B93B12866A54B11BC4C684A4625395FC96E23956C8270FD95348B5DE6B43547C5A424C20FD66A66195B61DDF4694C52517D60C7879F0FEF1F0ECD1FBF7DBE3FD8EE743EC0F19B6CF7585FD06DB36FCAF3ED75AB6D5C414ECB2ED4D6CA8BE5CD6C8F0BBD2B0CF767FFD3AB6471B9CCDA37942E524ED051D2D4381F9B867E3863ED7FFB8CB5FF7AC6DA7F9EB1F6ED8CBD9DB1B733F67F39637F013B8E4A6E');
INSERT INTO "dumps" VALUES('20261230-004104-second','TEST0001','cpufreq','2026-12-30T00:41:04+00:00',X'789CD32FAE2CD64F492DCB4C4E2DD607B24B5273F5930B4AF5F3F37232F352AD140C740DB9F471A829284A2D4ECD2BC1AF08880D40445A516A2188CECC4BCB8FCF4DAC8807095829185A1880003EED8678B41B9940B40300E1CC462F');
INSERT INTO "dumps" VALUES('20261230-004104-second','TEST0001','sysfs','2026-12-30T00:41:04+00:00',X'789C8590C10AC2300C40EF7E457F60745577B0C7F909E27974256CC3AE2B49CAA85FEFD40A5EB4C92184BC1748242592D61922C923E06CDCA776F7C5432D3905D0C28658D55B46C29DFCAFA8ACD06DF2D56BF06D846505EC2886E092EC0D3360CA42FBEE7ED291FA4C5E2F6D7127B1E1485A9C4783C3E487A260232278EEFCB26A716CEA2D4AA76EDF81396871504D195619DE9F9E9B1FB2828934');
INSERT INTO "dumps" VALUES('20261230-004104-second','TEST0001','dumpsys thermalservice','2026-12-30T00:41:04+00:00',X'789C858FC16AC3301044CFD557EC0704E326045A810F25971642028DC95D48935AC492CC4A0A98927F6F1C638221D0DBCC2C33BCFD8A87A4528EFB0B98AD81A4936A2344DD809D6A69BC4A2AC546E90686125C07BE858C28C54BFDB0BFEEA8DA8C6AFD56940B7275DFA11AC44E3954BACB831EE7AAF22A3E3FB6F40D657A498933EE5E07EFA1930D7E581E09867C5994D30D46528F283699193ECD70E8C4C1D1ADF09C6BF55AACFFE77AD65CBE3F3E5A4DCD78B67ED69C907408ADF53F6470B17A46F507D1467CB9');
INSERT INTO "dumps" VALUES('20261230-004104-second','TEST0001','dumpsys battery','2026-12-30T00:41:04+00:00',X'789C658EBD0EC2300C84779EC22F80044515281B74850921E6281C6D25D3548E5BE8DB93B4FC4890C9F9CEBEBBA21341A3B4B3AA90818E90BE76A0A056616644DB825A7F87E062E86A3920B2D371F7852A5D62E75AC008E17FFB601FE42A2B65DD94E4A63C43F922BD5FB9F7ACB6C45B4E7A913490F35D131B1A5A656F2575EC82A12CCE152C6B35CDAD208C19AF6A8C1E6C6833DE38CBD17E391A7CD2569B3CFD15B716124D25B26C3D2157359E7D3918DAD7F3D6F3307B02B3D65FE4');
INSERT INTO "dumps" VALUES('20261230-004104-second','TEST0001','dumpsys batterystats -c','2026-12-30T00:41:12+00:00',X'789CB3D431D0C9D4294B2D2AD63136D531B434D009710D0E01135C9660B9D2CC141D230303039DE4FC5CBDC4BC94A2FCCC14BDE28CD49C1CB0821C9DA412206564688641189A1B20800E089A0019505D29C93A060808152C282F06ABD131D0333035814A802D07C941DC029742964C2E28D53135065A09120500D8A63206');
INSERT INTO "dumps" VALUES('20261230-004104-second','TEST0001','dumpsys batterystats -c','2026-12-30T00:41:15+00:00',X'789C5D8E7D0A83300CC5FFDF591EE5552DD20378827981AD1556A81FD839AF3F9B9539964012DEEF85C48208780D6B426DA02DD177D75ECAC50ADB824745126E1ED56DF2EB1CBC4A8F21463144DC9F47ABF2EA5FD12DCF40CEE618CA9677E099455CF6241E50D13405C8F1CC3EBF7CD12F74CB06A3893AAB6FDEBE3212');
CREATE TABLE energy (
  process_id INTEGER NOT NULL REFERENCES processes,
  source TEXT NOT NULL,           -- batterystats, gauge, meter or rails
  ops INTEGER NOT NULL,
  window_s REAL NOT NULL,
  charge_mah REAL,
  energy_j REAL,
  reason TEXT,
  flags TEXT,
  memory_j REAL,                  -- the memory's rails; energy_j has the CPU's alone
  started_unix_s REAL,            -- these four place the window and its rest on the workstation's clock
  span_s REAL,
  rest_unix_s REAL,
  rest_s REAL,
  PRIMARY KEY (process_id, source)
);
INSERT INTO "energy" VALUES(50,'batterystats',2242350,1.004638581,0.054,0.74844,NULL,'energy-model preempted',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "energy" VALUES(50,'gauge',2242350,1.004638581,NULL,NULL,'the phone is on a charger; the gauge needs it unplugged, with ADB over Wi-Fi',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "energy" VALUES(50,'rails',2242350,1.004638581,NULL,NULL,'Perfetto shows no power rails',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "energy" VALUES(51,'batterystats',2070090,1.00156194,0.054,0.74844,NULL,'energy-model preempted',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "energy" VALUES(51,'gauge',2070090,1.00156194,NULL,NULL,'the phone is on a charger; the gauge needs it unplugged, with ADB over Wi-Fi',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "energy" VALUES(51,'rails',2070090,1.00156194,NULL,NULL,'Perfetto shows no power rails',NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE libraries (
  run TEXT NOT NULL REFERENCES runs,
  device_id TEXT NOT NULL,
  library TEXT NOT NULL,
  version TEXT,
  runtime TEXT,
  build_flags TEXT NOT NULL,
  size_bytes INTEGER NOT NULL,    -- of the whole payload that holds the library
  payload_sha256 TEXT NOT NULL,
  base TEXT,                      -- of a config's own library, as are the two below
  source_sha256 TEXT,             -- of its source or its jars
  source_commit TEXT,             -- ends in -dirty if tracked files differed from it
  PRIMARY KEY (run, device_id, library)
);
INSERT INTO "libraries" VALUES('20261230-003915-second','TEST0001','mine','3.6.6','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -DMBEDTLS_CONFIG_FILE=<library_config.h> -maes -mpclmul',270504,'e7f55c41a84ff6cdf3e4c5dfa868da394b7a18851e2f2bae8b64e8882bbffb54','mbedtls','8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a',NULL);
INSERT INTO "libraries" VALUES('20261230-003915-second','TEST0001','boringssl','boring-sys 5.4.0 (API 44)','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -fno-strict-aliasing -std=c++17 -fno-exceptions -fno-rtti',1018656,'f3e37f5b9135374c867bb3f5d883f86d48d4cb321aae588fdb5973d0baee1e58',NULL,NULL,NULL);
INSERT INTO "libraries" VALUES('20261230-003925-second','TEST0001','mine','3.6.6','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -DMBEDTLS_CONFIG_FILE=<library_config.h> -maes -mpclmul',270504,'e7f55c41a84ff6cdf3e4c5dfa868da394b7a18851e2f2bae8b64e8882bbffb54','mbedtls','8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a',NULL);
INSERT INTO "libraries" VALUES('20261230-003925-second','TEST0001','boringssl','boring-sys 5.4.0 (API 44)','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -fno-strict-aliasing -std=c++17 -fno-exceptions -fno-rtti',1018656,'f3e37f5b9135374c867bb3f5d883f86d48d4cb321aae588fdb5973d0baee1e58',NULL,NULL,NULL);
INSERT INTO "libraries" VALUES('20261230-003937-second','TEST0001','mine','3.6.6','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -DMBEDTLS_CONFIG_FILE=<library_config.h> -maes -mpclmul',270504,'e7f55c41a84ff6cdf3e4c5dfa868da394b7a18851e2f2bae8b64e8882bbffb54','mbedtls','8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a',NULL);
INSERT INTO "libraries" VALUES('20261230-003937-second','TEST0001','boringssl','boring-sys 5.4.0 (API 44)','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -fno-strict-aliasing -std=c++17 -fno-exceptions -fno-rtti',1018656,'f3e37f5b9135374c867bb3f5d883f86d48d4cb321aae588fdb5973d0baee1e58',NULL,NULL,NULL);
INSERT INTO "libraries" VALUES('20261230-003950-second','TEST0001','mine','3.6.6','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -DMBEDTLS_CONFIG_FILE=<library_config.h> -maes -mpclmul',270504,'e7f55c41a84ff6cdf3e4c5dfa868da394b7a18851e2f2bae8b64e8882bbffb54','mbedtls','8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a',NULL);
INSERT INTO "libraries" VALUES('20261230-003950-second','TEST0001','boringssl','boring-sys 5.4.0 (API 44)','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -fno-strict-aliasing -std=c++17 -fno-exceptions -fno-rtti',1018656,'f3e37f5b9135374c867bb3f5d883f86d48d4cb321aae588fdb5973d0baee1e58',NULL,NULL,NULL);
INSERT INTO "libraries" VALUES('20261230-004006-second','TEST0001','mine','3.6.6','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -DMBEDTLS_CONFIG_FILE=<library_config.h> -maes -mpclmul',270504,'e7f55c41a84ff6cdf3e4c5dfa868da394b7a18851e2f2bae8b64e8882bbffb54','mbedtls','8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a',NULL);
INSERT INTO "libraries" VALUES('20261230-004006-second','TEST0001','boringssl','boring-sys 5.4.0 (API 44)','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -fno-strict-aliasing -std=c++17 -fno-exceptions -fno-rtti',1018656,'f3e37f5b9135374c867bb3f5d883f86d48d4cb321aae588fdb5973d0baee1e58',NULL,NULL,NULL);
INSERT INTO "libraries" VALUES('20261230-004028-second','TEST0001','mine','3.6.6','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -DMBEDTLS_CONFIG_FILE=<library_config.h> -maes -mpclmul',270504,'e7f55c41a84ff6cdf3e4c5dfa868da394b7a18851e2f2bae8b64e8882bbffb54','mbedtls','8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a',NULL);
INSERT INTO "libraries" VALUES('20261230-004028-second','TEST0001','boringssl','boring-sys 5.4.0 (API 44)','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -fno-strict-aliasing -std=c++17 -fno-exceptions -fno-rtti',1018656,'f3e37f5b9135374c867bb3f5d883f86d48d4cb321aae588fdb5973d0baee1e58',NULL,NULL,NULL);
INSERT INTO "libraries" VALUES('20261230-004045-second','TEST0001','mine','3.6.6','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -DMBEDTLS_CONFIG_FILE=<library_config.h> -maes -mpclmul',270504,'e7f55c41a84ff6cdf3e4c5dfa868da394b7a18851e2f2bae8b64e8882bbffb54','mbedtls','8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a',NULL);
INSERT INTO "libraries" VALUES('20261230-004045-second','TEST0001','boringssl','boring-sys 5.4.0 (API 44)','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -fno-strict-aliasing -std=c++17 -fno-exceptions -fno-rtti',1018656,'f3e37f5b9135374c867bb3f5d883f86d48d4cb321aae588fdb5973d0baee1e58',NULL,NULL,NULL);
INSERT INTO "libraries" VALUES('20261230-004104-second','TEST0001','mine','3.6.6','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -DMBEDTLS_CONFIG_FILE=<library_config.h> -maes -mpclmul -O0',2478192,'077731e89f1e6a14d548d657b77acf6a5cc5f6c714ceac4e9b2bd29850f80c25','mbedtls','8fb65fae8dcae5840f793c0a334860a411f884cc537ea290ce1c52bb64ca007a',NULL);
INSERT INTO "libraries" VALUES('20261230-004104-second','TEST0001','boringssl','boring-sys 5.4.0 (API 44)','static musl','zig 0.15.2 -target x86_64-linux-musl -mcpu=x86_64 -O2 -DNDEBUG -g0 -fPIE -ffunction-sections -fdata-sections -fno-strict-aliasing -std=c++17 -fno-exceptions -fno-rtti',1018656,'f3e37f5b9135374c867bb3f5d883f86d48d4cb321aae588fdb5973d0baee1e58',NULL,NULL,NULL);
CREATE TABLE methods (
  id INTEGER PRIMARY KEY,
  settings TEXT NOT NULL UNIQUE   -- JSON
);
INSERT INTO "methods" VALUES(1,'{"until": "decided", "precision": 0.02, "max_time_s": 0.2, "repeats": null, "pause_s": 0.0, "windows": null, "window_s": 60.0, "rest_s": 0.0, "energy": false, "energy_sources": ["batterystats", "gauge", "rails"], "energy_window_s": 20.0, "energy_repeats": 3, "cool_to_c": "auto", "cool_timeout_s": 600.0, "min_battery_level": 20, "max_battery_c": 45.0}');
INSERT INTO "methods" VALUES(2,'{"until": "decided", "precision": 0.02, "max_time_s": 0.2, "repeats": 4, "pause_s": 0.0, "windows": null, "window_s": 60.0, "rest_s": 0.0, "energy": true, "energy_sources": ["batterystats", "gauge", "rails"], "energy_window_s": 1.0, "energy_repeats": 2, "cool_to_c": "auto", "cool_timeout_s": 600.0, "min_battery_level": 20, "max_battery_c": 45.0}');
CREATE TABLE processes (
  id INTEGER PRIMARY KEY,
  result_id INTEGER NOT NULL REFERENCES results,
  purpose TEXT NOT NULL,          -- timing, sustained, energy or recheck
  started_at TEXT NOT NULL,
  state TEXT NOT NULL,            -- running, verified, unsupported, failed, discarded or lost
  reason TEXT,
  duration_s REAL,
  provider TEXT,
  path TEXT,
  reference TEXT,                 -- what the outputs were checked against
  cpus TEXT,
  flags TEXT,
  ns_per_op REAL,
  cpu_ns_per_op REAL,
  cpu_percent REAL,
  first_op_ns REAL,
  peak_rss_bytes INTEGER,
  allocated_bytes_per_op REAL,
  cpu_start_c REAL,
  cpu_end_c REAL,
  temperature_source TEXT,
  skin_start_c REAL,
  cycles_per_op REAL,
  instructions_per_op REAL,
  counters_reason TEXT,           -- why there are no cycles
  jit_thresholds TEXT,            -- on ART: stock, or a number of calls
  set_id INTEGER,                 -- shared by processes that took turns: the id of the first of them
  paired_ns_per_op REAL,          -- its time without the drift that the whole set met
  proofs TEXT                     -- JSON
);
INSERT INTO "processes" VALUES(1,2,'timing','2026-12-30T00:39:16+00:00','verified',NULL,3.04892916499852617562e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted',1.20209943926213190935e+03,8.20283039114398548029e+02,6.61460898516071722514e+01,10299.0,1011712,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,1,1.24407568321128678687e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "5ae44328b283cc2db5e3639adb5bdf59d3c004dcd815c7bacb73a498dd715d5c", "crc32": 0, "word": 675538010}, {"slot": 1, "part": "output", "length": 32, "tail": "3bde6879e9f097c67b6fcba73ab40f85162bf5344c601739bd03e7319270e889", "crc32": 0, "word": 2036915771}, {"slot": 2, "part": "output", "length": 32, "tail": "858a422166c66cb01d2898232d43e7e06d96d57070988af6207435db0936142c", "crc32": 0, "word": 558008965}, {"slot": 3, "part": "output", "length": 32, "tail": "e73bb2a86f9123778de2196a8d7575b805edb028ff3be1772e5a01c27f2669eb", "crc32": 0, "word": 2830253031}]');
INSERT INTO "processes" VALUES(2,1,'timing','2026-12-30T00:39:16+00:00','verified',NULL,3.17989263499953267455e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',8.6851867494824018653e+03,5.0489745127436281109e+03,6.19212185362868652296e+01,9047.0,462848,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,1,8.27577218045977315314e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "5ae44328b283cc2db5e3639adb5bdf59d3c004dcd815c7bacb73a498dd715d5c", "crc32": 0, "word": 675538010}, {"slot": 1, "part": "output", "length": 32, "tail": "3bde6879e9f097c67b6fcba73ab40f85162bf5344c601739bd03e7319270e889", "crc32": 0, "word": 2036915771}, {"slot": 2, "part": "output", "length": 32, "tail": "858a422166c66cb01d2898232d43e7e06d96d57070988af6207435db0936142c", "crc32": 0, "word": 558008965}, {"slot": 3, "part": "output", "length": 32, "tail": "e73bb2a86f9123778de2196a8d7575b805edb028ff3be1772e5a01c27f2669eb", "crc32": 0, "word": 2830253031}]');
INSERT INTO "processes" VALUES(3,1,'timing','2026-12-30T00:39:16+00:00','verified',NULL,3.39392587500128684041e-01,'mbedtls','C','pycryptodome','1','preempted',8.79846506211180167181e+03,5.02970962732919269931e+03,5.65006479421379665967e+01,6381.0,471040,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,3,8.69571364438904311107e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "5ae44328b283cc2db5e3639adb5bdf59d3c004dcd815c7bacb73a498dd715d5c", "crc32": 0, "word": 675538010}, {"slot": 1, "part": "output", "length": 32, "tail": "3bde6879e9f097c67b6fcba73ab40f85162bf5344c601739bd03e7319270e889", "crc32": 0, "word": 2036915771}, {"slot": 2, "part": "output", "length": 32, "tail": "858a422166c66cb01d2898232d43e7e06d96d57070988af6207435db0936142c", "crc32": 0, "word": 558008965}, {"slot": 3, "part": "output", "length": 32, "tail": "e73bb2a86f9123778de2196a8d7575b805edb028ff3be1772e5a01c27f2669eb", "crc32": 0, "word": 2830253031}]');
INSERT INTO "processes" VALUES(4,2,'timing','2026-12-30T00:39:16+00:00','verified',NULL,3.22279746499930297432e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted',1.50140705882352949633e+03,8.07589743589743534399e+02,5.43236053020708453686e+01,14758.0,1003520,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,3,1.49215862641965941286e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "5ae44328b283cc2db5e3639adb5bdf59d3c004dcd815c7bacb73a498dd715d5c", "crc32": 0, "word": 675538010}, {"slot": 1, "part": "output", "length": 32, "tail": "3bde6879e9f097c67b6fcba73ab40f85162bf5344c601739bd03e7319270e889", "crc32": 0, "word": 2036915771}, {"slot": 2, "part": "output", "length": 32, "tail": "858a422166c66cb01d2898232d43e7e06d96d57070988af6207435db0936142c", "crc32": 0, "word": 558008965}, {"slot": 3, "part": "output", "length": 32, "tail": "e73bb2a86f9123778de2196a8d7575b805edb028ff3be1772e5a01c27f2669eb", "crc32": 0, "word": 2830253031}]');
INSERT INTO "processes" VALUES(5,2,'timing','2026-12-30T00:39:17+00:00','verified',NULL,0.354555395499915,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',1.51043833312053129699e+03,8.2334931179775276179e+02,5.7081791329518566159e+01,14307.0,1011712,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,5,1.41859163504709908914e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "5ae44328b283cc2db5e3639adb5bdf59d3c004dcd815c7bacb73a498dd715d5c", "crc32": 0, "word": 675538010}, {"slot": 1, "part": "output", "length": 32, "tail": "3bde6879e9f097c67b6fcba73ab40f85162bf5344c601739bd03e7319270e889", "crc32": 0, "word": 2036915771}, {"slot": 2, "part": "output", "length": 32, "tail": "858a422166c66cb01d2898232d43e7e06d96d57070988af6207435db0936142c", "crc32": 0, "word": 558008965}, {"slot": 3, "part": "output", "length": 32, "tail": "e73bb2a86f9123778de2196a8d7575b805edb028ff3be1772e5a01c27f2669eb", "crc32": 0, "word": 2830253031}]');
INSERT INTO "processes" VALUES(6,1,'timing','2026-12-30T00:39:17+00:00','verified',NULL,3.46205262499893251515e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',8486.72283692185,5.56985553372066533473e+03,6.12019866816774893436e+01,9227.0,466944,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,5,8.18980560592367510218e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "5ae44328b283cc2db5e3639adb5bdf59d3c004dcd815c7bacb73a498dd715d5c", "crc32": 0, "word": 675538010}, {"slot": 1, "part": "output", "length": 32, "tail": "3bde6879e9f097c67b6fcba73ab40f85162bf5344c601739bd03e7319270e889", "crc32": 0, "word": 2036915771}, {"slot": 2, "part": "output", "length": 32, "tail": "858a422166c66cb01d2898232d43e7e06d96d57070988af6207435db0936142c", "crc32": 0, "word": 558008965}, {"slot": 3, "part": "output", "length": 32, "tail": "e73bb2a86f9123778de2196a8d7575b805edb028ff3be1772e5a01c27f2669eb", "crc32": 0, "word": 2830253031}]');
INSERT INTO "processes" VALUES(7,4,'timing','2026-12-30T00:39:26+00:00','verified',NULL,3.44930716000021675426e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',1.06578443817583456618e+03,7.79086521509167823735e+02,6.4647426769129651804e+01,13566.0,962560,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,7,9.72967023821700422586e+02,'[{"slot": 0, "part": "output", "length": 32, "tail": "b9d67674e65d89bd63bd857d62c27f9e587c328c8211d42aceb2f10427029aa5", "crc32": 0, "word": 1953945273}, {"slot": 1, "part": "output", "length": 32, "tail": "88cceb9a829859e92e84abfafb8f98bea91c058bb9595184da99b3ae51ff7a0b", "crc32": 0, "word": 2599144584}, {"slot": 2, "part": "output", "length": 32, "tail": "fd8024639d2f8125d042f6cf088453f768a4ab6b0448eef7ae60794d8a001012", "crc32": 0, "word": 1663336701}, {"slot": 3, "part": "output", "length": 32, "tail": "90893a31dc97c8d3e63282ea3b3ac27a0d260d69a981c9d35814db07d47cb48e", "crc32": 0, "word": 825919888}]');
INSERT INTO "processes" VALUES(8,3,'timing','2026-12-30T00:39:26+00:00','verified',NULL,3.41254930999980388151e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',7.54863822829131640886e+03,4.83441021732831086423e+03,7.13114405818303396253e+01,5651.0,466944,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,7,6.00956458632342128099e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "b9d67674e65d89bd63bd857d62c27f9e587c328c8211d42aceb2f10427029aa5", "crc32": 0, "word": 1953945273}, {"slot": 1, "part": "output", "length": 32, "tail": "88cceb9a829859e92e84abfafb8f98bea91c058bb9595184da99b3ae51ff7a0b", "crc32": 0, "word": 2599144584}, {"slot": 2, "part": "output", "length": 32, "tail": "fd8024639d2f8125d042f6cf088453f768a4ab6b0448eef7ae60794d8a001012", "crc32": 0, "word": 1663336701}, {"slot": 3, "part": "output", "length": 32, "tail": "90893a31dc97c8d3e63282ea3b3ac27a0d260d69a981c9d35814db07d47cb48e", "crc32": 0, "word": 825919888}]');
INSERT INTO "processes" VALUES(9,4,'timing','2026-12-30T00:39:26+00:00','verified',NULL,2.90399975499894935637e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted',9.91542046110013870936e+02,7.8398265675066545555e+02,7.70382117899620908483e+01,9127.0,962560,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,9,1045.86126712806,'[{"slot": 0, "part": "output", "length": 32, "tail": "b9d67674e65d89bd63bd857d62c27f9e587c328c8211d42aceb2f10427029aa5", "crc32": 0, "word": 1953945273}, {"slot": 1, "part": "output", "length": 32, "tail": "88cceb9a829859e92e84abfafb8f98bea91c058bb9595184da99b3ae51ff7a0b", "crc32": 0, "word": 2599144584}, {"slot": 2, "part": "output", "length": 32, "tail": "fd8024639d2f8125d042f6cf088453f768a4ab6b0448eef7ae60794d8a001012", "crc32": 0, "word": 1663336701}, {"slot": 3, "part": "output", "length": 32, "tail": "90893a31dc97c8d3e63282ea3b3ac27a0d260d69a981c9d35814db07d47cb48e", "crc32": 0, "word": 825919888}]');
INSERT INTO "processes" VALUES(10,3,'timing','2026-12-30T00:39:26+00:00','verified',NULL,2.79678893499749392503e-01,'mbedtls','C','pycryptodome','1','preempted',6819.61729019843,4.74887803884711775029e+03,6.94497872587053706201e+01,5501.0,466944,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,9,6.53567791235195727495e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "b9d67674e65d89bd63bd857d62c27f9e587c328c8211d42aceb2f10427029aa5", "crc32": 0, "word": 1953945273}, {"slot": 1, "part": "output", "length": 32, "tail": "88cceb9a829859e92e84abfafb8f98bea91c058bb9595184da99b3ae51ff7a0b", "crc32": 0, "word": 2599144584}, {"slot": 2, "part": "output", "length": 32, "tail": "fd8024639d2f8125d042f6cf088453f768a4ab6b0448eef7ae60794d8a001012", "crc32": 0, "word": 1663336701}, {"slot": 3, "part": "output", "length": 32, "tail": "90893a31dc97c8d3e63282ea3b3ac27a0d260d69a981c9d35814db07d47cb48e", "crc32": 0, "word": 825919888}]');
INSERT INTO "processes" VALUES(11,4,'timing','2026-12-30T00:39:27+00:00','verified',NULL,2.85667711999963103153e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted',1.051658894136166964e+03,7.9462422930604748217e+02,7.63893739677151160103e+01,16742.0,978944,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,11,9.93809985970894217612e+02,'[{"slot": 0, "part": "output", "length": 32, "tail": "b9d67674e65d89bd63bd857d62c27f9e587c328c8211d42aceb2f10427029aa5", "crc32": 0, "word": 1953945273}, {"slot": 1, "part": "output", "length": 32, "tail": "88cceb9a829859e92e84abfafb8f98bea91c058bb9595184da99b3ae51ff7a0b", "crc32": 0, "word": 2599144584}, {"slot": 2, "part": "output", "length": 32, "tail": "fd8024639d2f8125d042f6cf088453f768a4ab6b0448eef7ae60794d8a001012", "crc32": 0, "word": 1663336701}, {"slot": 3, "part": "output", "length": 32, "tail": "90893a31dc97c8d3e63282ea3b3ac27a0d260d69a981c9d35814db07d47cb48e", "crc32": 0, "word": 825919888}]');
INSERT INTO "processes" VALUES(12,3,'timing','2026-12-30T00:39:27+00:00','verified',NULL,2.85887294999952246143e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',6.59703589743589691347e+03,4.92746839506172909766e+03,7.47152550156313139968e+01,5571.0,471040,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,11,6.45765951744016911085e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "b9d67674e65d89bd63bd857d62c27f9e587c328c8211d42aceb2f10427029aa5", "crc32": 0, "word": 1953945273}, {"slot": 1, "part": "output", "length": 32, "tail": "88cceb9a829859e92e84abfafb8f98bea91c058bb9595184da99b3ae51ff7a0b", "crc32": 0, "word": 2599144584}, {"slot": 2, "part": "output", "length": 32, "tail": "fd8024639d2f8125d042f6cf088453f768a4ab6b0448eef7ae60794d8a001012", "crc32": 0, "word": 1663336701}, {"slot": 3, "part": "output", "length": 32, "tail": "90893a31dc97c8d3e63282ea3b3ac27a0d260d69a981c9d35814db07d47cb48e", "crc32": 0, "word": 825919888}]');
INSERT INTO "processes" VALUES(13,6,'timing','2026-12-30T00:39:37+00:00','verified',NULL,3.25461956499907500983e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',1.14478168121173348476e+03,7.76167856861819359425e+02,6.45915615289980706839e+01,13075.0,962560,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,13,1.19834275577731591512e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "8be75745e90398f16f5ae92a73a04639b86189bdefd74b6ba7505c71ec72d53f", "crc32": 0, "word": 1163388811}, {"slot": 1, "part": "output", "length": 32, "tail": "d24c893c997edd282815be01cc9fa401eeab809a70f61b9e85f838139a3718dc", "crc32": 0, "word": 1015631058}, {"slot": 2, "part": "output", "length": 32, "tail": "ad3d39ca2314a3591c6738c71610a830f5830ac33cade961ff6a348c1c1c15e5", "crc32": 0, "word": 3392748973}, {"slot": 3, "part": "output", "length": 32, "tail": "0a25af66acc59851aeadf96a820d99e745dd6824c5c415af83081001842e6aaf", "crc32": 0, "word": 1722754314}]');
INSERT INTO "processes" VALUES(14,5,'timing','2026-12-30T00:39:37+00:00','verified',NULL,3.37871824499984541034e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',7199.91306800498,4.70302648255704116306e+03,6.26811882239353366239e+01,8806.0,471040,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,13,7.2541931483741791454e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "8be75745e90398f16f5ae92a73a04639b86189bdefd74b6ba7505c71ec72d53f", "crc32": 0, "word": 1163388811}, {"slot": 1, "part": "output", "length": 32, "tail": "d24c893c997edd282815be01cc9fa401eeab809a70f61b9e85f838139a3718dc", "crc32": 0, "word": 1015631058}, {"slot": 2, "part": "output", "length": 32, "tail": "ad3d39ca2314a3591c6738c71610a830f5830ac33cade961ff6a348c1c1c15e5", "crc32": 0, "word": 3392748973}, {"slot": 3, "part": "output", "length": 32, "tail": "0a25af66acc59851aeadf96a820d99e745dd6824c5c415af83081001842e6aaf", "crc32": 0, "word": 1722754314}]');
INSERT INTO "processes" VALUES(15,5,'timing','2026-12-30T00:39:38+00:00','verified',NULL,4.14249163000022235792e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',1.01380068306010925882e+04,4.7038658718330852936e+03,4.73032169941239288846e+01,5370.0,475136,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,15,1.04382935384311876982e+04,'[{"slot": 0, "part": "output", "length": 32, "tail": "8be75745e90398f16f5ae92a73a04639b86189bdefd74b6ba7505c71ec72d53f", "crc32": 0, "word": 1163388811}, {"slot": 1, "part": "output", "length": 32, "tail": "d24c893c997edd282815be01cc9fa401eeab809a70f61b9e85f838139a3718dc", "crc32": 0, "word": 1015631058}, {"slot": 2, "part": "output", "length": 32, "tail": "ad3d39ca2314a3591c6738c71610a830f5830ac33cade961ff6a348c1c1c15e5", "crc32": 0, "word": 3392748973}, {"slot": 3, "part": "output", "length": 32, "tail": "0a25af66acc59851aeadf96a820d99e745dd6824c5c415af83081001842e6aaf", "crc32": 0, "word": 1722754314}]');
INSERT INTO "processes" VALUES(16,6,'timing','2026-12-30T00:39:38+00:00','verified',NULL,3.95583969999961482244e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',1.70040488332560653364e+03,7.69152776291858344829e+02,4.88483103789228465538e+01,10550.0,958464,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,15,1.65229410418211409704e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "8be75745e90398f16f5ae92a73a04639b86189bdefd74b6ba7505c71ec72d53f", "crc32": 0, "word": 1163388811}, {"slot": 1, "part": "output", "length": 32, "tail": "d24c893c997edd282815be01cc9fa401eeab809a70f61b9e85f838139a3718dc", "crc32": 0, "word": 1015631058}, {"slot": 2, "part": "output", "length": 32, "tail": "ad3d39ca2314a3591c6738c71610a830f5830ac33cade961ff6a348c1c1c15e5", "crc32": 0, "word": 3392748973}, {"slot": 3, "part": "output", "length": 32, "tail": "0a25af66acc59851aeadf96a820d99e745dd6824c5c415af83081001842e6aaf", "crc32": 0, "word": 1722754314}]');
INSERT INTO "processes" VALUES(17,6,'timing','2026-12-30T00:39:38+00:00','verified',NULL,0.392647130999876,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',1.56016739556627953783e+03,8.23989209532905761065e+02,5.3983269927018660895e+01,9698.0,974848,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,17,1.36106535615215693728e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "8be75745e90398f16f5ae92a73a04639b86189bdefd74b6ba7505c71ec72d53f", "crc32": 0, "word": 1163388811}, {"slot": 1, "part": "output", "length": 32, "tail": "d24c893c997edd282815be01cc9fa401eeab809a70f61b9e85f838139a3718dc", "crc32": 0, "word": 1015631058}, {"slot": 2, "part": "output", "length": 32, "tail": "ad3d39ca2314a3591c6738c71610a830f5830ac33cade961ff6a348c1c1c15e5", "crc32": 0, "word": 3392748973}, {"slot": 3, "part": "output", "length": 32, "tail": "0a25af66acc59851aeadf96a820d99e745dd6824c5c415af83081001842e6aaf", "crc32": 0, "word": 1722754314}]');
INSERT INTO "processes" VALUES(18,5,'timing','2026-12-30T00:39:38+00:00','verified',NULL,3.87339624999867737642e-01,'mbedtls','C','pycryptodome','1','preempted',1.13668467742798165996e+04,6.47474618898134758647e+03,5.38821397008277571663e+01,8436.0,466944,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,17,1.09462836115520549356e+04,'[{"slot": 0, "part": "output", "length": 32, "tail": "8be75745e90398f16f5ae92a73a04639b86189bdefd74b6ba7505c71ec72d53f", "crc32": 0, "word": 1163388811}, {"slot": 1, "part": "output", "length": 32, "tail": "d24c893c997edd282815be01cc9fa401eeab809a70f61b9e85f838139a3718dc", "crc32": 0, "word": 1015631058}, {"slot": 2, "part": "output", "length": 32, "tail": "ad3d39ca2314a3591c6738c71610a830f5830ac33cade961ff6a348c1c1c15e5", "crc32": 0, "word": 3392748973}, {"slot": 3, "part": "output", "length": 32, "tail": "0a25af66acc59851aeadf96a820d99e745dd6824c5c415af83081001842e6aaf", "crc32": 0, "word": 1722754314}]');
INSERT INTO "processes" VALUES(19,7,'timing','2026-12-30T00:39:50+00:00','verified',NULL,4.37029050500086668762e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',1.20087822222222221171e+04,5.47969780701754370947e+03,4.54613732325062471764e+01,5791.0,471040,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,19,1.21683023906151793194e+04,'[{"slot": 0, "part": "output", "length": 32, "tail": "dd46d0271120ce29c17e278d3420c5855e2c76c3b60b978e98ceb3f9b74af8b8", "crc32": 0, "word": 667961053}, {"slot": 1, "part": "output", "length": 32, "tail": "f97d2975b9f4f9186cd2285e1960e6a1834567a446608273c1f98e405f3d9eab", "crc32": 0, "word": 1965653497}, {"slot": 2, "part": "output", "length": 32, "tail": "1113ba44a6fc36abf89c8eb5a4c3e604b134960e3438d88116a1f913fdbf719d", "crc32": 0, "word": 1153045265}, {"slot": 3, "part": "output", "length": 32, "tail": "37f1d169071ef7cec4ec2f22f3e308c5759bbe6ecb91bd2b757db4639e41c193", "crc32": 0, "word": 1775366455}]');
INSERT INTO "processes" VALUES(20,8,'timing','2026-12-30T00:39:50+00:00','verified',NULL,4.26152778499954365543e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',1.61272243988391392123e+03,8.08728524046434586129e+02,5.39822405557392670516e+01,13385.0,958464,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,19,1.4781476416810573937e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "dd46d0271120ce29c17e278d3420c5855e2c76c3b60b978e98ceb3f9b74af8b8", "crc32": 0, "word": 667961053}, {"slot": 1, "part": "output", "length": 32, "tail": "f97d2975b9f4f9186cd2285e1960e6a1834567a446608273c1f98e405f3d9eab", "crc32": 0, "word": 1965653497}, {"slot": 2, "part": "output", "length": 32, "tail": "1113ba44a6fc36abf89c8eb5a4c3e604b134960e3438d88116a1f913fdbf719d", "crc32": 0, "word": 1153045265}, {"slot": 3, "part": "output", "length": 32, "tail": "37f1d169071ef7cec4ec2f22f3e308c5759bbe6ecb91bd2b757db4639e41c193", "crc32": 0, "word": 1775366455}]');
INSERT INTO "processes" VALUES(21,7,'timing','2026-12-30T00:39:51+00:00','verified',NULL,4.52135651999924448318e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',1.2010352153361345699e+04,5.03845763888888905062e+03,4.03119473964169898732e+01,6031.0,475136,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,21,1.29703909986856160687e+04,'[{"slot": 0, "part": "output", "length": 32, "tail": "dd46d0271120ce29c17e278d3420c5855e2c76c3b60b978e98ceb3f9b74af8b8", "crc32": 0, "word": 667961053}, {"slot": 1, "part": "output", "length": 32, "tail": "f97d2975b9f4f9186cd2285e1960e6a1834567a446608273c1f98e405f3d9eab", "crc32": 0, "word": 1965653497}, {"slot": 2, "part": "output", "length": 32, "tail": "1113ba44a6fc36abf89c8eb5a4c3e604b134960e3438d88116a1f913fdbf719d", "crc32": 0, "word": 1153045265}, {"slot": 3, "part": "output", "length": 32, "tail": "37f1d169071ef7cec4ec2f22f3e308c5759bbe6ecb91bd2b757db4639e41c193", "crc32": 0, "word": 1775366455}]');
INSERT INTO "processes" VALUES(22,8,'timing','2026-12-30T00:39:51+00:00','verified',NULL,4.21358458999975482583e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted',1.69651274281274277197e+03,797.133041958042,4.40201030436887279489e+01,10560.0,970752,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,21,1.84744958888180053693e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "dd46d0271120ce29c17e278d3420c5855e2c76c3b60b978e98ceb3f9b74af8b8", "crc32": 0, "word": 667961053}, {"slot": 1, "part": "output", "length": 32, "tail": "f97d2975b9f4f9186cd2285e1960e6a1834567a446608273c1f98e405f3d9eab", "crc32": 0, "word": 1965653497}, {"slot": 2, "part": "output", "length": 32, "tail": "1113ba44a6fc36abf89c8eb5a4c3e604b134960e3438d88116a1f913fdbf719d", "crc32": 0, "word": 1153045265}, {"slot": 3, "part": "output", "length": 32, "tail": "37f1d169071ef7cec4ec2f22f3e308c5759bbe6ecb91bd2b757db4639e41c193", "crc32": 0, "word": 1775366455}]');
INSERT INTO "processes" VALUES(23,7,'timing','2026-12-30T00:39:52+00:00','verified',NULL,4.33653649000007135327e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',1.16537241720217498363e+04,4.85574542758279767461e+03,4.29111237096760333997e+01,5941.0,479232,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,23,1.14115778590099089346e+04,'[{"slot": 0, "part": "output", "length": 32, "tail": "dd46d0271120ce29c17e278d3420c5855e2c76c3b60b978e98ceb3f9b74af8b8", "crc32": 0, "word": 667961053}, {"slot": 1, "part": "output", "length": 32, "tail": "f97d2975b9f4f9186cd2285e1960e6a1834567a446608273c1f98e405f3d9eab", "crc32": 0, "word": 1965653497}, {"slot": 2, "part": "output", "length": 32, "tail": "1113ba44a6fc36abf89c8eb5a4c3e604b134960e3438d88116a1f913fdbf719d", "crc32": 0, "word": 1153045265}, {"slot": 3, "part": "output", "length": 32, "tail": "37f1d169071ef7cec4ec2f22f3e308c5759bbe6ecb91bd2b757db4639e41c193", "crc32": 0, "word": 1775366455}]');
INSERT INTO "processes" VALUES(24,8,'timing','2026-12-30T00:39:52+00:00','verified',NULL,4.30532954000000245287e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',1.77917916102841672902e+03,7.90629905277401917379e+02,4.52457720440006241338e+01,8757.0,1007616,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,23,1.48664139932301418408e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "dd46d0271120ce29c17e278d3420c5855e2c76c3b60b978e98ceb3f9b74af8b8", "crc32": 0, "word": 667961053}, {"slot": 1, "part": "output", "length": 32, "tail": "f97d2975b9f4f9186cd2285e1960e6a1834567a446608273c1f98e405f3d9eab", "crc32": 0, "word": 1965653497}, {"slot": 2, "part": "output", "length": 32, "tail": "1113ba44a6fc36abf89c8eb5a4c3e604b134960e3438d88116a1f913fdbf719d", "crc32": 0, "word": 1153045265}, {"slot": 3, "part": "output", "length": 32, "tail": "37f1d169071ef7cec4ec2f22f3e308c5759bbe6ecb91bd2b757db4639e41c193", "crc32": 0, "word": 1775366455}]');
INSERT INTO "processes" VALUES(25,10,'timing','2026-12-30T00:40:06+00:00','verified',NULL,3.76301578500147115846e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',1.27468907031200546955e+03,8.17547852983988377652e+02,6.30047330264066118843e+01,9548.0,978944,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,25,1.31591702534161390759e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "0689e800cf0299140ba2bd65e00ef3e776a1b0e0612b1716e9135777475c984b", "crc32": 0, "word": 15239430}, {"slot": 1, "part": "output", "length": 32, "tail": "ed73ab231de7b210f6762c5bcacc4bafa8f4ed9a04aaae1e68b7ac34e9d7560a", "crc32": 0, "word": 598438893}, {"slot": 2, "part": "output", "length": 32, "tail": "b2b5ed900258bebf9ff335801bf5cf524ebb8f2bdc940e52c342e7f1b2dccb33", "crc32": 0, "word": 2431497650}, {"slot": 3, "part": "output", "length": 32, "tail": "a3fe58da079f3fb4646749a028db411a0373d0c6c897156273d9f75d63f8724f", "crc32": 0, "word": 3663265443}]');
INSERT INTO "processes" VALUES(26,9,'timing','2026-12-30T00:40:06+00:00','verified',NULL,3.60678181500020400562e-01,'mbedtls','C','pycryptodome','1','preempted',1.16047578571428566644e+04,6.03438206845238073574e+03,5.33792866720264669311e+01,9197.0,466944,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,25,1.00722155513046964187e+04,'[{"slot": 0, "part": "output", "length": 32, "tail": "0689e800cf0299140ba2bd65e00ef3e776a1b0e0612b1716e9135777475c984b", "crc32": 0, "word": 15239430}, {"slot": 1, "part": "output", "length": 32, "tail": "ed73ab231de7b210f6762c5bcacc4bafa8f4ed9a04aaae1e68b7ac34e9d7560a", "crc32": 0, "word": 598438893}, {"slot": 2, "part": "output", "length": 32, "tail": "b2b5ed900258bebf9ff335801bf5cf524ebb8f2bdc940e52c342e7f1b2dccb33", "crc32": 0, "word": 2431497650}, {"slot": 3, "part": "output", "length": 32, "tail": "a3fe58da079f3fb4646749a028db411a0373d0c6c897156273d9f75d63f8724f", "crc32": 0, "word": 3663265443}]');
INSERT INTO "processes" VALUES(27,9,'timing','2026-12-30T00:40:07+00:00','verified',NULL,0.40176490500005,'mbedtls','C','pycryptodome','1','preempted unsettled',1.23779018431063886969e+04,5.66530519480519433256e+03,4.74299225388687943887e+01,6592.0,475136,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,27,1.21656273491726933568e+04,'[{"slot": 0, "part": "output", "length": 32, "tail": "0689e800cf0299140ba2bd65e00ef3e776a1b0e0612b1716e9135777475c984b", "crc32": 0, "word": 15239430}, {"slot": 1, "part": "output", "length": 32, "tail": "ed73ab231de7b210f6762c5bcacc4bafa8f4ed9a04aaae1e68b7ac34e9d7560a", "crc32": 0, "word": 598438893}, {"slot": 2, "part": "output", "length": 32, "tail": "b2b5ed900258bebf9ff335801bf5cf524ebb8f2bdc940e52c342e7f1b2dccb33", "crc32": 0, "word": 2431497650}, {"slot": 3, "part": "output", "length": 32, "tail": "a3fe58da079f3fb4646749a028db411a0373d0c6c897156273d9f75d63f8724f", "crc32": 0, "word": 3663265443}]');
INSERT INTO "processes" VALUES(28,10,'timing','2026-12-30T00:40:07+00:00','verified',NULL,3.93829438999887315731e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',1.70240891307703145684e+03,8.60431260359556290481e+02,4.93091486786802235542e+01,13936.0,950272,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,27,1721.38304200334,'[{"slot": 0, "part": "output", "length": 32, "tail": "0689e800cf0299140ba2bd65e00ef3e776a1b0e0612b1716e9135777475c984b", "crc32": 0, "word": 15239430}, {"slot": 1, "part": "output", "length": 32, "tail": "ed73ab231de7b210f6762c5bcacc4bafa8f4ed9a04aaae1e68b7ac34e9d7560a", "crc32": 0, "word": 598438893}, {"slot": 2, "part": "output", "length": 32, "tail": "b2b5ed900258bebf9ff335801bf5cf524ebb8f2bdc940e52c342e7f1b2dccb33", "crc32": 0, "word": 2431497650}, {"slot": 3, "part": "output", "length": 32, "tail": "a3fe58da079f3fb4646749a028db411a0373d0c6c897156273d9f75d63f8724f", "crc32": 0, "word": 3663265443}]');
INSERT INTO "processes" VALUES(29,9,'timing','2026-12-30T00:40:08+00:00','verified',NULL,4.41670792499962772126e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',1.34751280193236707414e+04,5.59557855072463735269e+03,3.91883693896428937364e+01,8586.0,475136,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,29,14653.3591188296,'[{"slot": 0, "part": "output", "length": 32, "tail": "0689e800cf0299140ba2bd65e00ef3e776a1b0e0612b1716e9135777475c984b", "crc32": 0, "word": 15239430}, {"slot": 1, "part": "output", "length": 32, "tail": "ed73ab231de7b210f6762c5bcacc4bafa8f4ed9a04aaae1e68b7ac34e9d7560a", "crc32": 0, "word": 598438893}, {"slot": 2, "part": "output", "length": 32, "tail": "b2b5ed900258bebf9ff335801bf5cf524ebb8f2bdc940e52c342e7f1b2dccb33", "crc32": 0, "word": 2431497650}, {"slot": 3, "part": "output", "length": 32, "tail": "a3fe58da079f3fb4646749a028db411a0373d0c6c897156273d9f75d63f8724f", "crc32": 0, "word": 3663265443}]');
INSERT INTO "processes" VALUES(30,10,'timing','2026-12-30T00:40:08+00:00','verified',NULL,4.36459427500039964797e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',2.15791307142857158394e+03,8.51025414965986442411e+02,4.17291214960436391851e+01,9497.0,1003520,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,29,2.03633978535461392317e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "0689e800cf0299140ba2bd65e00ef3e776a1b0e0612b1716e9135777475c984b", "crc32": 0, "word": 15239430}, {"slot": 1, "part": "output", "length": 32, "tail": "ed73ab231de7b210f6762c5bcacc4bafa8f4ed9a04aaae1e68b7ac34e9d7560a", "crc32": 0, "word": 598438893}, {"slot": 2, "part": "output", "length": 32, "tail": "b2b5ed900258bebf9ff335801bf5cf524ebb8f2bdc940e52c342e7f1b2dccb33", "crc32": 0, "word": 2431497650}, {"slot": 3, "part": "output", "length": 32, "tail": "a3fe58da079f3fb4646749a028db411a0373d0c6c897156273d9f75d63f8724f", "crc32": 0, "word": 3663265443}]');
INSERT INTO "processes" VALUES(31,11,'timing','2026-12-30T00:40:28+00:00','verified',NULL,3.36700367500043284962e-01,'mbedtls','C','pycryptodome','1','preempted',1.10437211956521732646e+04,5.03589619565217435585e+03,52.4281306025232,6552.0,475136,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,31,1.02749476956367925589e+04,'[{"slot": 0, "part": "output", "length": 32, "tail": "8afcf6c6d3357501f3282f3884fc13dbfaaed0ccf8deba3011c1c318e1e544a0", "crc32": 0, "word": 3338075274}, {"slot": 1, "part": "output", "length": 32, "tail": "ee16073eafa46d5c88a84f4ceb95e6c32ae1afc0b8aa58dfab42483b5f82831a", "crc32": 0, "word": 1040652014}, {"slot": 2, "part": "output", "length": 32, "tail": "cd14687f59faac7e5f92cee5049573421e7f1337c007b683c10ae87b73527442", "crc32": 0, "word": 2137527501}, {"slot": 3, "part": "output", "length": 32, "tail": "74ea3ddfa55a8b46cae20d3c5f61a4902472131eff1a283e3364cb1c84922fb4", "crc32": 0, "word": 3745376884}]');
INSERT INTO "processes" VALUES(32,12,'timing','2026-12-30T00:40:28+00:00','verified',NULL,3.67717020499867430771e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',1.48379216272808844229e+03,8.22908333333333303055e+02,5.4457169853421007132e+01,21089.0,954368,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,31,1.44326308874843448398e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "8afcf6c6d3357501f3282f3884fc13dbfaaed0ccf8deba3011c1c318e1e544a0", "crc32": 0, "word": 3338075274}, {"slot": 1, "part": "output", "length": 32, "tail": "ee16073eafa46d5c88a84f4ceb95e6c32ae1afc0b8aa58dfab42483b5f82831a", "crc32": 0, "word": 1040652014}, {"slot": 2, "part": "output", "length": 32, "tail": "cd14687f59faac7e5f92cee5049573421e7f1337c007b683c10ae87b73527442", "crc32": 0, "word": 2137527501}, {"slot": 3, "part": "output", "length": 32, "tail": "74ea3ddfa55a8b46cae20d3c5f61a4902472131eff1a283e3364cb1c84922fb4", "crc32": 0, "word": 3745376884}]');
INSERT INTO "processes" VALUES(33,11,'timing','2026-12-30T00:40:29+00:00','verified',NULL,4.02245411000194508233e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',1.39954186189258307417e+04,6.12057840037200730871e+03,4.96267522468146822251e+01,6262.0,471040,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,33,1.20111165417978172623e+04,'[{"slot": 0, "part": "output", "length": 32, "tail": "8afcf6c6d3357501f3282f3884fc13dbfaaed0ccf8deba3011c1c318e1e544a0", "crc32": 0, "word": 3338075274}, {"slot": 1, "part": "output", "length": 32, "tail": "ee16073eafa46d5c88a84f4ceb95e6c32ae1afc0b8aa58dfab42483b5f82831a", "crc32": 0, "word": 1040652014}, {"slot": 2, "part": "output", "length": 32, "tail": "cd14687f59faac7e5f92cee5049573421e7f1337c007b683c10ae87b73527442", "crc32": 0, "word": 2137527501}, {"slot": 3, "part": "output", "length": 32, "tail": "74ea3ddfa55a8b46cae20d3c5f61a4902472131eff1a283e3364cb1c84922fb4", "crc32": 0, "word": 3745376884}]');
INSERT INTO "processes" VALUES(34,12,'timing','2026-12-30T00:40:29+00:00','verified',NULL,3.96302231999925425043e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted',1.31654770893478416837e+03,8.22115513972971371017e+02,6.07592865712952558956e+01,15379.0,954368,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,33,1.29524289483428606218e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "8afcf6c6d3357501f3282f3884fc13dbfaaed0ccf8deba3011c1c318e1e544a0", "crc32": 0, "word": 3338075274}, {"slot": 1, "part": "output", "length": 32, "tail": "ee16073eafa46d5c88a84f4ceb95e6c32ae1afc0b8aa58dfab42483b5f82831a", "crc32": 0, "word": 1040652014}, {"slot": 2, "part": "output", "length": 32, "tail": "cd14687f59faac7e5f92cee5049573421e7f1337c007b683c10ae87b73527442", "crc32": 0, "word": 2137527501}, {"slot": 3, "part": "output", "length": 32, "tail": "74ea3ddfa55a8b46cae20d3c5f61a4902472131eff1a283e3364cb1c84922fb4", "crc32": 0, "word": 3745376884}]');
INSERT INTO "processes" VALUES(35,11,'timing','2026-12-30T00:40:30+00:00','verified',NULL,4.19816280999953050923e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',1.08768696281989377897e+04,5.08780522230063525068e+03,4.02435958503756694435e+01,6131.0,475136,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,35,1.35709137277560912477e+04,'[{"slot": 0, "part": "output", "length": 32, "tail": "8afcf6c6d3357501f3282f3884fc13dbfaaed0ccf8deba3011c1c318e1e544a0", "crc32": 0, "word": 3338075274}, {"slot": 1, "part": "output", "length": 32, "tail": "ee16073eafa46d5c88a84f4ceb95e6c32ae1afc0b8aa58dfab42483b5f82831a", "crc32": 0, "word": 1040652014}, {"slot": 2, "part": "output", "length": 32, "tail": "cd14687f59faac7e5f92cee5049573421e7f1337c007b683c10ae87b73527442", "crc32": 0, "word": 2137527501}, {"slot": 3, "part": "output", "length": 32, "tail": "74ea3ddfa55a8b46cae20d3c5f61a4902472131eff1a283e3364cb1c84922fb4", "crc32": 0, "word": 3745376884}]');
INSERT INTO "processes" VALUES(36,12,'timing','2026-12-30T00:40:30+00:00','verified',NULL,4.12494317000096089032e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',2.00527222593582882845e+03,8.22625555830039502294e+02,4.15651108569808300794e+01,10399.0,966656,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,35,1.96939262624483581026e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "8afcf6c6d3357501f3282f3884fc13dbfaaed0ccf8deba3011c1c318e1e544a0", "crc32": 0, "word": 3338075274}, {"slot": 1, "part": "output", "length": 32, "tail": "ee16073eafa46d5c88a84f4ceb95e6c32ae1afc0b8aa58dfab42483b5f82831a", "crc32": 0, "word": 1040652014}, {"slot": 2, "part": "output", "length": 32, "tail": "cd14687f59faac7e5f92cee5049573421e7f1337c007b683c10ae87b73527442", "crc32": 0, "word": 2137527501}, {"slot": 3, "part": "output", "length": 32, "tail": "74ea3ddfa55a8b46cae20d3c5f61a4902472131eff1a283e3364cb1c84922fb4", "crc32": 0, "word": 3745376884}]');
INSERT INTO "processes" VALUES(37,13,'timing','2026-12-30T00:40:45+00:00','verified',NULL,4.19672833000049649854e-01,'mbedtls','C','pycryptodome','1','preempted',1.56501472701149432396e+04,5.88598782961460437928e+03,3.98890609471404076211e+01,10550.0,475136,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,37,1.39638584228931376854e+04,'[{"slot": 0, "part": "output", "length": 32, "tail": "48a6e5cca2b1c43735f3a4540cd1b0a4494a42b16cb826c539e62100cb8b04c6", "crc32": 0, "word": 3437602376}, {"slot": 1, "part": "output", "length": 32, "tail": "6dc56bfa715d6c626bad60de0caeb33fe302d2eebad717968c226db804ee38b0", "crc32": 0, "word": 4201366893}, {"slot": 2, "part": "output", "length": 32, "tail": "2c2d7a2b812b180c55a75efc506c1ea97418946808224bfa8678ce5204546acb", "crc32": 0, "word": 729427244}, {"slot": 3, "part": "output", "length": 32, "tail": "14b8489896c52e544610b2dc9b0d1210c3ef541c14c44cffc4b17c7e45e1772b", "crc32": 0, "word": 2554902548}]');
INSERT INTO "processes" VALUES(38,14,'timing','2026-12-30T00:40:45+00:00','verified',NULL,0.434100386999944,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',1.93065523338048092225e+03,8.39968632997753502419e+02,4.56801985041507592217e+01,11412.0,958464,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,37,1.86955636047580719604e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "48a6e5cca2b1c43735f3a4540cd1b0a4494a42b16cb826c539e62100cb8b04c6", "crc32": 0, "word": 3437602376}, {"slot": 1, "part": "output", "length": 32, "tail": "6dc56bfa715d6c626bad60de0caeb33fe302d2eebad717968c226db804ee38b0", "crc32": 0, "word": 4201366893}, {"slot": 2, "part": "output", "length": 32, "tail": "2c2d7a2b812b180c55a75efc506c1ea97418946808224bfa8678ce5204546acb", "crc32": 0, "word": 729427244}, {"slot": 3, "part": "output", "length": 32, "tail": "14b8489896c52e544610b2dc9b0d1210c3ef541c14c44cffc4b17c7e45e1772b", "crc32": 0, "word": 2554902548}]');
INSERT INTO "processes" VALUES(39,13,'timing','2026-12-30T00:40:46+00:00','verified',NULL,3.92495817000167335208e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',1.21808499748617396105e+04,5.47693342830009532919e+03,4.51401950603898214362e+01,8035.0,471040,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,39,1.30179407261177184414e+04,'[{"slot": 0, "part": "output", "length": 32, "tail": "48a6e5cca2b1c43735f3a4540cd1b0a4494a42b16cb826c539e62100cb8b04c6", "crc32": 0, "word": 3437602376}, {"slot": 1, "part": "output", "length": 32, "tail": "6dc56bfa715d6c626bad60de0caeb33fe302d2eebad717968c226db804ee38b0", "crc32": 0, "word": 4201366893}, {"slot": 2, "part": "output", "length": 32, "tail": "2c2d7a2b812b180c55a75efc506c1ea97418946808224bfa8678ce5204546acb", "crc32": 0, "word": 729427244}, {"slot": 3, "part": "output", "length": 32, "tail": "14b8489896c52e544610b2dc9b0d1210c3ef541c14c44cffc4b17c7e45e1772b", "crc32": 0, "word": 2554902548}]');
INSERT INTO "processes" VALUES(40,14,'timing','2026-12-30T00:40:46+00:00','verified',NULL,3.83955978000017239537e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted',1.63400067755825739368e+03,8.51583137607073808756e+02,5.13371760222386797067e+01,9969.0,1003520,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,39,1.84092481385307610254e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "48a6e5cca2b1c43735f3a4540cd1b0a4494a42b16cb826c539e62100cb8b04c6", "crc32": 0, "word": 3437602376}, {"slot": 1, "part": "output", "length": 32, "tail": "6dc56bfa715d6c626bad60de0caeb33fe302d2eebad717968c226db804ee38b0", "crc32": 0, "word": 4201366893}, {"slot": 2, "part": "output", "length": 32, "tail": "2c2d7a2b812b180c55a75efc506c1ea97418946808224bfa8678ce5204546acb", "crc32": 0, "word": 729427244}, {"slot": 3, "part": "output", "length": 32, "tail": "14b8489896c52e544610b2dc9b0d1210c3ef541c14c44cffc4b17c7e45e1772b", "crc32": 0, "word": 2554902548}]');
INSERT INTO "processes" VALUES(41,14,'timing','2026-12-30T00:40:47+00:00','verified',NULL,4.25464686500049538153e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',2.17469375905797096494e+03,8.26211036789297622803e+02,4.11449470478734653528e+01,8947.0,962560,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,41,2.11377620047606296798e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "48a6e5cca2b1c43735f3a4540cd1b0a4494a42b16cb826c539e62100cb8b04c6", "crc32": 0, "word": 3437602376}, {"slot": 1, "part": "output", "length": 32, "tail": "6dc56bfa715d6c626bad60de0caeb33fe302d2eebad717968c226db804ee38b0", "crc32": 0, "word": 4201366893}, {"slot": 2, "part": "output", "length": 32, "tail": "2c2d7a2b812b180c55a75efc506c1ea97418946808224bfa8678ce5204546acb", "crc32": 0, "word": 729427244}, {"slot": 3, "part": "output", "length": 32, "tail": "14b8489896c52e544610b2dc9b0d1210c3ef541c14c44cffc4b17c7e45e1772b", "crc32": 0, "word": 2554902548}]');
INSERT INTO "processes" VALUES(42,13,'timing','2026-12-30T00:40:47+00:00','verified',NULL,4.05694350500084510713e-01,'mbedtls','C','pycryptodome','1','preempted',1.18106180613710148462e+04,5.40978646017699065862e+03,4.81317143773627122973e+01,6102.0,471040,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,41,1.1273017395208171365e+04,'[{"slot": 0, "part": "output", "length": 32, "tail": "48a6e5cca2b1c43735f3a4540cd1b0a4494a42b16cb826c539e62100cb8b04c6", "crc32": 0, "word": 3437602376}, {"slot": 1, "part": "output", "length": 32, "tail": "6dc56bfa715d6c626bad60de0caeb33fe302d2eebad717968c226db804ee38b0", "crc32": 0, "word": 4201366893}, {"slot": 2, "part": "output", "length": 32, "tail": "2c2d7a2b812b180c55a75efc506c1ea97418946808224bfa8678ce5204546acb", "crc32": 0, "word": 729427244}, {"slot": 3, "part": "output", "length": 32, "tail": "14b8489896c52e544610b2dc9b0d1210c3ef541c14c44cffc4b17c7e45e1772b", "crc32": 0, "word": 2554902548}]');
INSERT INTO "processes" VALUES(43,16,'timing','2026-12-30T00:41:04+00:00','verified',NULL,3.95093829999950685305e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted unsettled',1.23516973201692508159e+03,8.55183300423131186138e+02,6.74634270712209485046e+01,22362.0,962560,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,43,1.36340594780287801765e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
INSERT INTO "processes" VALUES(44,15,'timing','2026-12-30T00:41:04+00:00','verified',NULL,0.400252417000047,'mbedtls','C','pycryptodome','1','preempted unsettled',5.83736916666666627844e+05,294189.0,52.9198120911438,249227.0,2400256,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,43,5.5979737429225188681e+05,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
INSERT INTO "processes" VALUES(45,17,'timing','2026-12-30T00:41:05+00:00','verified',NULL,2.52082679999148240312e-02,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1',NULL,561.5,2271.75,100.0,2194.0,806912,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL,NULL,'[{"slot": 0, "part": "output", "length": 1040, "tail": "cf754d975fbff465d741e9f5bd5ae98f2dc07e74b070ff5b1d2ba994434e37b1", "crc32": 2922338540, "word": 1207998042}, {"slot": 1, "part": "output", "length": 1040, "tail": "e82963d00a5e9e80181c40cd382010f24684f9c694787142134d9f4943db4756", "crc32": 3368687385, "word": 3617603694}, {"slot": 2, "part": "output", "length": 1040, "tail": "09b3d72921df9159535c565609559f4129100a3c4d085832022f1bc69b7d8b7f", "crc32": 3550107344, "word": 4172088243}, {"slot": 3, "part": "output", "length": 1040, "tail": "60d481cb426a2ab05cebf2ddfaa56f5fb706313e22ed1512e07382d1df650bcf", "crc32": 934256379, "word": 3477136435}]');
INSERT INTO "processes" VALUES(46,16,'timing','2026-12-30T00:41:05+00:00','verified',NULL,0.336435175500128,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted',1.27358863467261903678e+03,803.561830691797,64.7015741995704,11081.0,929792,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,46,1.29117497856356339982e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
INSERT INTO "processes" VALUES(47,15,'timing','2026-12-30T00:41:05+00:00','verified',NULL,3.32559324499925423879e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',2.58694560249709640622e+05,1.85872877355875825745e+05,7.55429504956840389704e+01,436158.0,2400256,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,46,2.70914775998055352827e+05,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
INSERT INTO "processes" VALUES(48,15,'timing','2026-12-30T00:41:06+00:00','verified',NULL,3.7571130699996047042e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',3.90320410714285739237e+05,1.75043660714285710124e+05,45.1354324627513,215494.0,2408448,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,48,4.25561082847724435861e+05,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
INSERT INTO "processes" VALUES(49,16,'timing','2026-12-30T00:41:06+00:00','verified',NULL,3.68951004999985343602e-01,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted',1.42186999234986615196e+03,772.940291413433,5.24988428492793204318e+01,8937.0,974848,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,48,1.28766939690036588217e+03,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
INSERT INTO "processes" VALUES(50,17,'energy','2026-12-30T00:41:08+00:00','verified',NULL,3.574175341,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted',4.48029335741521151682e+02,2.28267242847905095005e+02,5.09491733326136326826e+01,1173.0,1024000,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL,NULL,'[{"slot": 0, "part": "output", "length": 1040, "tail": "cf754d975fbff465d741e9f5bd5ae98f2dc07e74b070ff5b1d2ba994434e37b1", "crc32": 2922338540, "word": 1207998042}, {"slot": 1, "part": "output", "length": 1040, "tail": "e82963d00a5e9e80181c40cd382010f24684f9c694787142134d9f4943db4756", "crc32": 3368687385, "word": 3617603694}, {"slot": 2, "part": "output", "length": 1040, "tail": "09b3d72921df9159535c565609559f4129100a3c4d085832022f1bc69b7d8b7f", "crc32": 3550107344, "word": 4172088243}, {"slot": 3, "part": "output", "length": 1040, "tail": "60d481cb426a2ab05cebf2ddfaa56f5fb706313e22ed1512e07382d1df650bcf", "crc32": 934256379, "word": 3477136435}]');
INSERT INTO "processes" VALUES(51,17,'energy','2026-12-30T00:41:12+00:00','verified',NULL,3.70930875199997,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','1','preempted',483.825311942959,237.357740967784,4.9058562069561070019e+01,1382.0,942080,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL,NULL,'[{"slot": 0, "part": "output", "length": 1040, "tail": "cf754d975fbff465d741e9f5bd5ae98f2dc07e74b070ff5b1d2ba994434e37b1", "crc32": 2922338540, "word": 1207998042}, {"slot": 1, "part": "output", "length": 1040, "tail": "e82963d00a5e9e80181c40cd382010f24684f9c694787142134d9f4943db4756", "crc32": 3368687385, "word": 3617603694}, {"slot": 2, "part": "output", "length": 1040, "tail": "09b3d72921df9159535c565609559f4129100a3c4d085832022f1bc69b7d8b7f", "crc32": 3550107344, "word": 4172088243}, {"slot": 3, "part": "output", "length": 1040, "tail": "60d481cb426a2ab05cebf2ddfaa56f5fb706313e22ed1512e07382d1df650bcf", "crc32": 934256379, "word": 3477136435}]');
INSERT INTO "processes" VALUES(52,15,'recheck','2026-12-30T00:41:16+00:00','verified',NULL,3.49879155000053287949e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',6.81197633333333302284e+05,3.26022291666666686068e+05,4.5354456320872365894e+01,296857.0,2396160,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL,NULL,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
INSERT INTO "processes" VALUES(53,15,'recheck','2026-12-30T00:41:16+00:00','verified',NULL,3.38760506999960853136e-01,'mbedtls','C','pycryptodome','1','preempted',5.39169229166666627876e+05,206783.8125,4.18096969062777930065e+01,384180.0,2400256,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL,NULL,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
INSERT INTO "processes" VALUES(54,15,'recheck','2026-12-30T00:41:16+00:00','verified',NULL,3.24427952000178265734e-01,'mbedtls','C','pycryptodome','1','preempted',4.04504076923076936501e+05,1.96953940384615387299e+05,4.74118608667337682049e+01,432141.0,2396160,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL,NULL,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
INSERT INTO "processes" VALUES(55,15,'recheck','2026-12-30T00:41:17+00:00','verified',NULL,3.29059720000032029929e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',441748.5625,180809.03125,4.23410267167589537962e+01,299051.0,2396160,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL,NULL,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
INSERT INTO "processes" VALUES(56,15,'recheck','2026-12-30T00:41:17+00:00','verified',NULL,3.26374763000103484955e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',5.6115869230769225397e+05,2.3572883269230768201e+05,4.19880580134599554762e+01,400531.0,2396160,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL,NULL,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
INSERT INTO "processes" VALUES(57,15,'recheck','2026-12-30T00:41:17+00:00','verified',NULL,3.35990420999905836652e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',7.80834944444444496204e+05,3.29203351851851854013e+05,4.31124151279473721842e+01,230261.0,2400256,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL,NULL,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
INSERT INTO "processes" VALUES(58,15,'recheck','2026-12-30T00:41:18+00:00','verified',NULL,3.25483180999981414061e-01,'mbedtls','C','pycryptodome','1','preempted',6.71653656410256400715e+05,2.98543010622710629827e+05,4.52971173720961459716e+01,372038.0,2396160,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL,NULL,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
INSERT INTO "processes" VALUES(59,15,'recheck','2026-12-30T00:41:18+00:00','verified',NULL,3.35537861999910091981e-01,'mbedtls','C','pycryptodome','1','preempted unsettled',7.23770897435897495606e+05,3.12739403846153873021e+05,4.37515480866787456184e+01,394841.0,2400256,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL,NULL,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
INSERT INTO "processes" VALUES(60,15,'recheck','2026-12-30T00:41:19+00:00','verified',NULL,3.50252504999843949917e-01,'mbedtls','C','pycryptodome','1','preempted',4.38459709083469700982e+05,1.78620028846153873014e+05,4.37344910201123298048e+01,1008051.0,2400256,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL,NULL,'[{"slot": 0, "part": "output", "length": 32, "tail": "2f8100c4819ba210770b8eca923f5f991ec9b59d6ef7a15aabee46fb20a6f91e", "crc32": 0, "word": 3288367407}, {"slot": 1, "part": "output", "length": 32, "tail": "38ec59f91331537ad18fb54ab4add1ad88173c53a657a98fc74f392fba6cc81a", "crc32": 0, "word": 4183419960}, {"slot": 2, "part": "output", "length": 32, "tail": "03df1e87ee65791ddd05446f60e92c4516c5aaacf533d2a6ca514de8c3405423", "crc32": 0, "word": 2266947331}, {"slot": 3, "part": "output", "length": 32, "tail": "cf4fa97f99af7dac3669c2dc0eaa81b5ca11f653392046a23faf4e2cab8d1ced", "crc32": 0, "word": 2141802447}]');
CREATE TABLE readings (
  process_id INTEGER NOT NULL REFERENCES processes,
  at_ns INTEGER NOT NULL,
  sensor TEXT NOT NULL,           -- cpu_c, battery_c, clock_khz, max_clock_khz, power_w or rail_w NAME
  value REAL NOT NULL
);
INSERT INTO "readings" VALUES(43,1639505657374,'cpu_c',31.5);
INSERT INTO "readings" VALUES(43,1639505679034,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639505701006,'max_clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639517009118,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639542507109,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639547670945,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639555707501,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639568392396,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639584855378,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639612618407,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639619227965,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639624733273,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639630399342,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639638408868,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639643931827,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639649421745,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639655678833,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639664310184,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639673398062,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639678992546,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639689615203,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639693194486,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639696743895,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639697682717,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639703284384,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639704082942,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639708574559,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639709196835,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639715464843,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639716142444,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639719399534,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639722090542,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639727030859,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639727834156,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639731309697,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639736608587,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639739916401,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639743928477,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639746999458,'clock_khz',2400000.0);
INSERT INTO "readings" VALUES(43,1639748487248,'clock_khz',2400000.0);
CREATE TABLE rechecks (
  result_id INTEGER PRIMARY KEY REFERENCES results,
  ns_per_op REAL,
  no_verdict TEXT
);
INSERT INTO "rechecks" VALUES(15,NULL,'measuring again was disturbed (preempted)');
CREATE TABLE results (
  id INTEGER PRIMARY KEY,
  run TEXT NOT NULL REFERENCES runs,
  device_id TEXT NOT NULL,
  study TEXT NOT NULL,
  benchmark TEXT NOT NULL,
  cell_id INTEGER NOT NULL REFERENCES cells,
  method_id INTEGER NOT NULL REFERENCES methods,
  status TEXT NOT NULL DEFAULT 'pending',
  reason TEXT,
  provider TEXT,
  path TEXT,
  reference TEXT,                 -- what the outputs were checked against
  flags TEXT,                     -- separated by spaces
  processes INTEGER,
  ns_per_op REAL,                 -- the geometric mean of the processes' values
  ns_per_op_low REAL,
  ns_per_op_high REAL,
  log_sd REAL,                    -- the standard deviation of their logarithms
  cpu_ns_per_op REAL,
  cpu_percent REAL,
  first_op_ns REAL,
  peak_rss_bytes INTEGER,
  allocated_bytes_per_op REAL,
  cpu_start_c REAL,
  cpu_end_c REAL,
  temperature_source TEXT,
  skin_start_c REAL,
  cycles_per_op REAL,
  instructions_per_op REAL,
  counters_reason TEXT,           -- why there are no cycles
  jit_thresholds TEXT,            -- on ART: stock, or a number of calls
  input TEXT,                     -- where the user's file lay in this run
  UNIQUE (run, device_id, study, benchmark, cell_id)
);
INSERT INTO "results" VALUES(1,'20261230-003915-second','TEST0001','second','hash',1,1,'ok',NULL,'mbedtls','C','pycryptodome','preempted unsettled',3,8.65582959469200795884e+03,8.27168289869269210586e+03,9.0578165156920331354e+03,1.82739678969155577847e-02,5.21030732955353505534e+03,6.12019866816774893436e+01,9047.0,471040,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(2,'20261230-003915-second','TEST0001','second','hash',2,1,'ok',NULL,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','preempted',3,1.39694920750041319481e+03,1.01109120011194363541e+03,1.93006040218723524046e+03,1.30129894176818222684e-01,8.17045453717842633505e+02,5.7081791329518566159e+01,14307.0,1011712,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(3,'20261230-003925-second','TEST0001','second','hash',1,1,'ok',NULL,'mbedtls','C','pycryptodome','preempted unsettled',3,6.97684627788669058665e+03,5.86027475608861277579e+03,8.30616071962980458912e+03,7.02056500330391491937e-02,4836.36928316152,7.13114405818303396253e+01,5571.0,471040,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(4,'20261230-003925-second','TEST0001','second','hash',2,1,'ok',NULL,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','preempted',3,1.03582201303508827548e+03,9.41534490520211079459e+02,1.13955171423965066421e+03,3.84196192133347963482e-02,785.871097088787,7.63893739677151160103e+01,13566.0,978944,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(5,'20261230-003937-second','TEST0001','second','hash',1,1,'ok',NULL,'mbedtls','C','pycryptodome','preempted unsettled',3,9396.65494351698,5.20763679683805912664e+03,1.69553153517030623332e+04,2.37598585245633542317e-01,5.23220840557220708433e+03,5.38821397008277571663e+01,8436.0,475136,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(6,'20261230-003937-second','TEST0001','second','hash',2,1,'ok',NULL,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','preempted unsettled',3,1.4481561873990017375e+03,8.63627959492948889426e+02,2.42830992217214634365e+03,2.08082005792209256966e-01,7.89399044996177622112e+02,5.3983269927018660895e+01,10550.0,974848,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(7,'20261230-003950-second','TEST0001','second','hash',1,1,'ok',NULL,'mbedtls','C','pycryptodome','preempted unsettled',3,1.18897616457207423083e+04,1.13877618362159373644e+04,1.24138908088568659872e+04,1.7365546224605555442e-02,5118.03647580853,4.29111237096760333997e+01,5941.0,479232,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(8,'20261230-003950-second','TEST0001','second','hash',2,1,'ok',NULL,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','preempted unsettled',3,1.69477537867948694835e+03,1.5000881291516395777e+03,1.91472989377136104845e+03,4.91222174883918713539e-02,7.98795488343454508119e+02,4.52457720440006241338e+01,10560.0,1007616,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(9,'20261230-004006-second','TEST0001','second','hash',1,1,'ok',NULL,'mbedtls','C','pycryptodome','preempted unsettled',3,1.24625048140510953089e+04,1.03454209890779056876e+04,1.50128280332156864465e+04,7.4947743592495869036e-02,5761.917519799,4.74299225388687943887e+01,8586.0,475136,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(10,'20261230-004006-second','TEST0001','second','hash',2,1,'ok',NULL,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','preempted unsettled',3,1.67301832290681909399e+03,8.69082754582254892773e+02,3.22062576207411484577e+03,2.63651366651155849574e-01,8.42798908032732924794e+02,4.93091486786802235542e+01,9548.0,1003520,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(11,'20261230-004028-second','TEST0001','second','hash',1,1,'ok',NULL,'mbedtls','C','pycryptodome','preempted unsettled',3,1.18905447066865544911e+04,8.36952277942224463942e+03,1.68928452849579953179e+04,1.4135555081583650594e-01,5.39262106498633420406e+03,4.96267522468146822251e+01,6262.0,475136,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(12,'20261230-004028-second','TEST0001','second','hash',2,1,'ok',NULL,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','preempted unsettled',3,1.57638032005408604166e+03,9.19919419906596317563e+02,2.70129628713146848905e+03,2.16815871132837845181e-01,8.2254973561513270398e+02,5.4457169853421007132e+01,15379.0,966656,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(13,'20261230-004045-second','TEST0001','second','hash',1,1,'ok',NULL,'mbedtls','C','pycryptodome','preempted',3,1.31065850308689350639e+04,8.93184039930871585995e+03,1.92326064384998207971e+04,1.54376430422773353035e-01,5.58700398988394317722e+03,4.51401950603898214362e+01,8035.0,475136,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(14,'20261230-004045-second','TEST0001','second','hash',2,1,'ok',NULL,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','preempted unsettled',3,1.90013747075701576252e+03,1.33005737427035205654e+03,2.71456139984603487397e+03,1.4359274650734046852e-01,8.39190137662059555592e+02,4.56801985041507592217e+01,9969.0,1003520,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(15,'20261230-004104-second','TEST0001','second','hash',1,1,'ok',NULL,'mbedtls','C','pycryptodome','preempted unsettled',3,3.89172286665673193058e+05,1.41627977169343968852e+05,1.06938665464023919778e+06,4.0690916468811710871e-01,2.12322627388717519343e+05,52.9198120911438,249227.0,2408448,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(16,'20261230-004104-second','TEST0001','second','hash',2,1,'ok',NULL,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','preempted',3,1.30779167396463708429e+03,1.08810743728088391436e+03,1.57182921822978596531e+03,7.40297439033373583239e-02,8.0985664977866110804e+02,64.7015741995704,11081.0,974848,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
INSERT INTO "results" VALUES(17,'20261230-004104-second','TEST0001','second','energy',3,2,'ok',NULL,'boringssl','EVP_has_aes_hardware=1, may use: SSE2 AESNI VAES PCLMUL VPCLMULQDQ SHA SSSE3 SSE4_1 AVX AVX2 ADX','pycryptodome','no-interval',1,561.5,NULL,NULL,NULL,2271.75,100.0,2194.0,806912,NULL,31.5,31.5,'thermalservice',29.0,NULL,NULL,'the kernel offers no perf counters (No such file or directory)',NULL,NULL);
CREATE TABLE runs (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  started_at TEXT NOT NULL,
  finished_at TEXT,
  state TEXT NOT NULL,            -- running, complete, incomplete or interrupted
  mode TEXT NOT NULL,             -- default, quick, as-published or versus
  seed INTEGER NOT NULL,
  command TEXT NOT NULL,
  config_digest TEXT NOT NULL,    -- of the cells, their methods and the controls
  config_sources TEXT NOT NULL,   -- JSON: each file's text, by name
  presentation TEXT NOT NULL,     -- JSON: the declared tables, claims and citations
  tool_version TEXT NOT NULL,
  first_id TEXT,                  -- its id where it was measured, if a merge gave it another
  pruned_at TEXT
);
INSERT INTO "runs" VALUES('20261230-003915-second','second','2026-12-30T00:39:15+00:00','2026-12-30T00:39:18+00:00','complete','default',948455459,'cryptobench run --config study.yaml --only benchmark=hash --check --quiet','907ea166d08a968ce7813c683cd89bf0937a192b33e21817d89d39b2485853a3','{"study.yaml": "name: second\nmethod: {max_time: 0.2s}\nlibraries:\n  mine: {base: mbedtls}\nbenchmarks:\n  - {name: hash, library: [mine, boringssl], algorithm: SHA-256, size: 1 KiB}\n  - name: energy\n    library: boringssl\n    algorithm: AES-128-GCM\n    size: 1 KiB\n    method: {repeats: 4, energy: true, energy_window: 1s, energy_repeats: 2}\nclaims:\n  - {text: BoringSSL hashes faster, where: {benchmark: hash}, best: {library: boringssl}}\n"}','{"tables": [], "claims": [{"spec": {"where": [{"allowed": {"benchmark": ["hash"]}}], "exclude": [], "energy_source": "batterystats", "text": "BoringSSL hashes faster", "note": "", "metric": "time", "abi": [], "needs": [], "for_each": [], "most": false, "effect_of": null, "best": [{"allowed": {"library": ["boringssl"]}}], "worst": [], "places": 1, "order": [], "ratio": [], "at_least": null, "at_most": null, "unit": null, "unaffected_by_heat": null, "unaffected_by_time_of_day": null, "unjudged": ""}, "study": "second", "scope": ["second"], "cells": 2}], "citations": {}}','0.2.0',NULL,'2026-12-30T00:41:36+00:00');
INSERT INTO "runs" VALUES('20261230-003925-second','second','2026-12-30T00:39:25+00:00','2026-12-30T00:39:28+00:00','complete','default',2120875561,'cryptobench run --config study.yaml --only benchmark=hash --check --quiet','907ea166d08a968ce7813c683cd89bf0937a192b33e21817d89d39b2485853a3','{"study.yaml": "name: second\nmethod: {max_time: 0.2s}\nlibraries:\n  mine: {base: mbedtls}\nbenchmarks:\n  - {name: hash, library: [mine, boringssl], algorithm: SHA-256, size: 1 KiB}\n  - name: energy\n    library: boringssl\n    algorithm: AES-128-GCM\n    size: 1 KiB\n    method: {repeats: 4, energy: true, energy_window: 1s, energy_repeats: 2}\nclaims:\n  - {text: BoringSSL hashes faster, where: {benchmark: hash}, best: {library: boringssl}}\n"}','{"tables": [], "claims": [{"spec": {"where": [{"allowed": {"benchmark": ["hash"]}}], "exclude": [], "energy_source": "batterystats", "text": "BoringSSL hashes faster", "note": "", "metric": "time", "abi": [], "needs": [], "for_each": [], "most": false, "effect_of": null, "best": [{"allowed": {"library": ["boringssl"]}}], "worst": [], "places": 1, "order": [], "ratio": [], "at_least": null, "at_most": null, "unit": null, "unaffected_by_heat": null, "unaffected_by_time_of_day": null, "unjudged": ""}, "study": "second", "scope": ["second"], "cells": 2}], "citations": {}}','0.2.0',NULL,'2026-12-30T00:41:36+00:00');
INSERT INTO "runs" VALUES('20261230-003937-second','second','2026-12-30T00:39:37+00:00','2026-12-30T00:39:39+00:00','complete','default',955528433,'cryptobench run --config study.yaml --only benchmark=hash --check --quiet','907ea166d08a968ce7813c683cd89bf0937a192b33e21817d89d39b2485853a3','{"study.yaml": "name: second\nmethod: {max_time: 0.2s}\nlibraries:\n  mine: {base: mbedtls}\nbenchmarks:\n  - {name: hash, library: [mine, boringssl], algorithm: SHA-256, size: 1 KiB}\n  - name: energy\n    library: boringssl\n    algorithm: AES-128-GCM\n    size: 1 KiB\n    method: {repeats: 4, energy: true, energy_window: 1s, energy_repeats: 2}\nclaims:\n  - {text: BoringSSL hashes faster, where: {benchmark: hash}, best: {library: boringssl}}\n"}','{"tables": [], "claims": [{"spec": {"where": [{"allowed": {"benchmark": ["hash"]}}], "exclude": [], "energy_source": "batterystats", "text": "BoringSSL hashes faster", "note": "", "metric": "time", "abi": [], "needs": [], "for_each": [], "most": false, "effect_of": null, "best": [{"allowed": {"library": ["boringssl"]}}], "worst": [], "places": 1, "order": [], "ratio": [], "at_least": null, "at_most": null, "unit": null, "unaffected_by_heat": null, "unaffected_by_time_of_day": null, "unjudged": ""}, "study": "second", "scope": ["second"], "cells": 2}], "citations": {}}','0.2.0',NULL,'2026-12-30T00:41:36+00:00');
INSERT INTO "runs" VALUES('20261230-003950-second','second','2026-12-30T00:39:50+00:00','2026-12-30T00:39:53+00:00','complete','default',545704113,'cryptobench run --config study.yaml --only benchmark=hash --check --quiet','907ea166d08a968ce7813c683cd89bf0937a192b33e21817d89d39b2485853a3','{"study.yaml": "name: second\nmethod: {max_time: 0.2s}\nlibraries:\n  mine: {base: mbedtls}\nbenchmarks:\n  - {name: hash, library: [mine, boringssl], algorithm: SHA-256, size: 1 KiB}\n  - name: energy\n    library: boringssl\n    algorithm: AES-128-GCM\n    size: 1 KiB\n    method: {repeats: 4, energy: true, energy_window: 1s, energy_repeats: 2}\nclaims:\n  - {text: BoringSSL hashes faster, where: {benchmark: hash}, best: {library: boringssl}}\n"}','{"tables": [], "claims": [{"spec": {"where": [{"allowed": {"benchmark": ["hash"]}}], "exclude": [], "energy_source": "batterystats", "text": "BoringSSL hashes faster", "note": "", "metric": "time", "abi": [], "needs": [], "for_each": [], "most": false, "effect_of": null, "best": [{"allowed": {"library": ["boringssl"]}}], "worst": [], "places": 1, "order": [], "ratio": [], "at_least": null, "at_most": null, "unit": null, "unaffected_by_heat": null, "unaffected_by_time_of_day": null, "unjudged": ""}, "study": "second", "scope": ["second"], "cells": 2}], "citations": {}}','0.2.0',NULL,'2026-12-30T00:41:36+00:00');
INSERT INTO "runs" VALUES('20261230-004006-second','second','2026-12-30T00:40:06+00:00','2026-12-30T00:40:09+00:00','complete','default',3838030172,'cryptobench run --config study.yaml --only benchmark=hash --check --quiet','907ea166d08a968ce7813c683cd89bf0937a192b33e21817d89d39b2485853a3','{"study.yaml": "name: second\nmethod: {max_time: 0.2s}\nlibraries:\n  mine: {base: mbedtls}\nbenchmarks:\n  - {name: hash, library: [mine, boringssl], algorithm: SHA-256, size: 1 KiB}\n  - name: energy\n    library: boringssl\n    algorithm: AES-128-GCM\n    size: 1 KiB\n    method: {repeats: 4, energy: true, energy_window: 1s, energy_repeats: 2}\nclaims:\n  - {text: BoringSSL hashes faster, where: {benchmark: hash}, best: {library: boringssl}}\n"}','{"tables": [], "claims": [{"spec": {"where": [{"allowed": {"benchmark": ["hash"]}}], "exclude": [], "energy_source": "batterystats", "text": "BoringSSL hashes faster", "note": "", "metric": "time", "abi": [], "needs": [], "for_each": [], "most": false, "effect_of": null, "best": [{"allowed": {"library": ["boringssl"]}}], "worst": [], "places": 1, "order": [], "ratio": [], "at_least": null, "at_most": null, "unit": null, "unaffected_by_heat": null, "unaffected_by_time_of_day": null, "unjudged": ""}, "study": "second", "scope": ["second"], "cells": 2}], "citations": {}}','0.2.0',NULL,'2026-12-30T00:41:36+00:00');
INSERT INTO "runs" VALUES('20261230-004028-second','second','2026-12-30T00:40:28+00:00','2026-12-30T00:40:31+00:00','complete','default',2221209896,'cryptobench run --config study.yaml --only benchmark=hash --check --quiet','907ea166d08a968ce7813c683cd89bf0937a192b33e21817d89d39b2485853a3','{"study.yaml": "name: second\nmethod: {max_time: 0.2s}\nlibraries:\n  mine: {base: mbedtls}\nbenchmarks:\n  - {name: hash, library: [mine, boringssl], algorithm: SHA-256, size: 1 KiB}\n  - name: energy\n    library: boringssl\n    algorithm: AES-128-GCM\n    size: 1 KiB\n    method: {repeats: 4, energy: true, energy_window: 1s, energy_repeats: 2}\nclaims:\n  - {text: BoringSSL hashes faster, where: {benchmark: hash}, best: {library: boringssl}}\n"}','{"tables": [], "claims": [{"spec": {"where": [{"allowed": {"benchmark": ["hash"]}}], "exclude": [], "energy_source": "batterystats", "text": "BoringSSL hashes faster", "note": "", "metric": "time", "abi": [], "needs": [], "for_each": [], "most": false, "effect_of": null, "best": [{"allowed": {"library": ["boringssl"]}}], "worst": [], "places": 1, "order": [], "ratio": [], "at_least": null, "at_most": null, "unit": null, "unaffected_by_heat": null, "unaffected_by_time_of_day": null, "unjudged": ""}, "study": "second", "scope": ["second"], "cells": 2}], "citations": {}}','0.2.0',NULL,'2026-12-30T00:41:36+00:00');
INSERT INTO "runs" VALUES('20261230-004045-second','second','2026-12-30T00:40:45+00:00','2026-12-30T00:40:48+00:00','complete','default',2654388893,'cryptobench run --config study.yaml --only benchmark=hash --check --quiet','907ea166d08a968ce7813c683cd89bf0937a192b33e21817d89d39b2485853a3','{"study.yaml": "name: second\nmethod: {max_time: 0.2s}\nlibraries:\n  mine: {base: mbedtls}\nbenchmarks:\n  - {name: hash, library: [mine, boringssl], algorithm: SHA-256, size: 1 KiB}\n  - name: energy\n    library: boringssl\n    algorithm: AES-128-GCM\n    size: 1 KiB\n    method: {repeats: 4, energy: true, energy_window: 1s, energy_repeats: 2}\nclaims:\n  - {text: BoringSSL hashes faster, where: {benchmark: hash}, best: {library: boringssl}}\n"}','{"tables": [], "claims": [{"spec": {"where": [{"allowed": {"benchmark": ["hash"]}}], "exclude": [], "energy_source": "batterystats", "text": "BoringSSL hashes faster", "note": "", "metric": "time", "abi": [], "needs": [], "for_each": [], "most": false, "effect_of": null, "best": [{"allowed": {"library": ["boringssl"]}}], "worst": [], "places": 1, "order": [], "ratio": [], "at_least": null, "at_most": null, "unit": null, "unaffected_by_heat": null, "unaffected_by_time_of_day": null, "unjudged": ""}, "study": "second", "scope": ["second"], "cells": 2}], "citations": {}}','0.2.0',NULL,'2026-12-30T00:41:36+00:00');
INSERT INTO "runs" VALUES('20261230-004104-second','second','2026-12-30T00:41:04+00:00','2026-12-30T00:41:19+00:00','complete','default',2679089316,'cryptobench run --config study.yaml --check --quiet','06b6a262a669a0ed2119ea5497a08dcab1bdc1e9b1564c2fc836f0c98a398dd3','{"study.yaml": "name: second\nmethod: {max_time: 0.2s}\nlibraries:\n  mine: {base: mbedtls, cflags: -O0}\nbenchmarks:\n  - {name: hash, library: [mine, boringssl], algorithm: SHA-256, size: 1 KiB}\n  - name: energy\n    library: boringssl\n    algorithm: AES-128-GCM\n    size: 1 KiB\n    method: {repeats: 4, energy: true, energy_window: 1s, energy_repeats: 2}\nclaims:\n  - {text: BoringSSL hashes faster, where: {benchmark: hash}, best: {library: boringssl}}\n"}','{"tables": [], "claims": [{"spec": {"where": [{"allowed": {"benchmark": ["hash"]}}], "exclude": [], "energy_source": "batterystats", "text": "BoringSSL hashes faster", "note": "", "metric": "time", "abi": [], "needs": [], "for_each": [], "most": false, "effect_of": null, "best": [{"allowed": {"library": ["boringssl"]}}], "worst": [], "places": 1, "order": [], "ratio": [], "at_least": null, "at_most": null, "unit": null, "unaffected_by_heat": null, "unaffected_by_time_of_day": null, "unjudged": ""}, "study": "second", "scope": ["second"], "cells": 2}], "citations": {}}','0.2.0',NULL,NULL);
CREATE TABLE samples (
  process_id INTEGER NOT NULL REFERENCES processes,
  position INTEGER NOT NULL,
  phase TEXT NOT NULL,            -- first, warmup or measure
  start_ns INTEGER NOT NULL,
  ops INTEGER NOT NULL,
  wall_ns INTEGER NOT NULL,
  cpu_ns INTEGER,
  checksum INTEGER NOT NULL,
  allocated_bytes INTEGER,
  outlier INTEGER NOT NULL DEFAULT 0,
  ran_on INTEGER,                 -- the core that the thread was on as the sample ended
  cycles INTEGER,
  instructions INTEGER,
  PRIMARY KEY (process_id, position)
) WITHOUT ROWID;
INSERT INTO "samples" VALUES(43,0,'first',1639516986756,1,22362,24716,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,1,'warmup',1639517060995,4089,25446114,3380952,4219836358,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,2,'warmup',1639542582610,3545,5088335,2856517,1458015305,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,3,'warmup',1639547714687,2836,7992814,2356650,869968349,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,4,'warmup',1639555757705,5672,12634691,4562416,1739936698,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,5,'warmup',1639568442219,4963,16413159,3944967,1151889742,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,7,'measure',1639693211739,4254,3532156,3350104,2942337453,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,9,'measure',1639709222794,4254,6242049,3326538,1920917377,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,11,'measure',1639716167441,4254,3232093,3233394,3962534890,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,13,'measure',1639736649683,4254,3266718,3268210,688987670,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,15,'measure',1639743992096,3545,3007362,3012279,1332870421,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,17,'measure',1639764392424,3545,3063126,3068254,3374487934,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,19,'measure',1639769928960,2836,6499402,2525616,869968349,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,21,'measure',1639793869870,2836,5616025,2548551,869968349,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,23,'measure',1639800713688,2836,7573918,2461266,869968349,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,25,'measure',1639823562349,3545,3048779,3052425,1458015305,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,27,'measure',1639830560827,2127,5804959,1963633,407066277,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,29,'measure',1639852882810,3545,3086129,3091249,2479435381,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,31,'measure',1639860785845,3545,3017230,3020915,1458015305,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,33,'measure',1639883740865,3545,3046405,3050160,2479435381,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,35,'measure',1639889357561,3545,7107232,3122056,1458015305,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,37,'measure',1639909613809,2836,5527609,2427551,869968349,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,39,'measure',1639915895523,3545,3128569,3131763,3374487934,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,41,'measure',1639936210050,3545,3078685,3084214,1332870421,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,43,'measure',1639942820230,2836,3249646,2328648,869968349,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,45,'measure',1639959747944,3545,3118419,3124731,1458015305,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,47,'measure',1639967156060,1418,3507410,1282014,4113986617,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,49,'measure',1639987627442,4254,3381022,3384057,2942337453,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,51,'measure',1639994559866,2127,4485394,1788915,2660416060,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,53,'measure',1640018373998,2127,4568911,1859628,2660416060,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,55,'measure',1640023695491,3545,3030265,3037476,1458015305,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,57,'measure',1640046295795,2127,5281327,1896897,407066277,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,59,'measure',1640052340454,4254,3598781,3602778,688987670,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,61,'measure',1640074178980,2127,4488770,1882282,281921393,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,63,'measure',1640079381189,1418,3180636,1270413,2072369104,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,65,'measure',1640101548452,3545,4445288,3045271,1458015305,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,67,'measure',1640108717550,3545,3109874,3114029,2479435381,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,69,'measure',1640129634016,2836,3353080,2431058,869968349,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,71,'measure',1640133696326,3545,6942954,2941887,1332870421,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,73,'measure',1640156079374,4254,3549028,3552754,3962534890,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,75,'measure',1640164746572,3545,3007612,3011417,2479435381,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,77,'measure',1640187914452,4254,3578894,3582829,1920917377,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,79,'measure',1640195041592,2127,3577881,1881530,3555468613,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,81,'measure',1640216432668,4254,7019879,3689740,3962534890,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,83,'measure',1640224171475,4254,3298929,3301191,688987670,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(43,85,'measure',1640248971938,3545,3008815,3013041,1332870421,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,0,'first',1639612369180,1,249227,251743,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,1,'warmup',1639612652441,21,6575524,3823110,3456563541,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,2,'warmup',1639619268753,8,5464520,1438438,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,3,'warmup',1639624780552,24,5618790,4126068,2563746134,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,4,'warmup',1639630443285,16,7965583,3203878,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,5,'warmup',1639638461676,24,5470151,4344890,2563746134,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,6,'warmup',1639643968997,8,5452748,1460730,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,7,'warmup',1639649461530,16,6217303,2836980,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,8,'warmup',1639655715341,28,8594843,4895813,1559381391,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,9,'warmup',1639664350450,24,9047612,4163298,2563746134,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,10,'warmup',1639673444779,16,5547767,2823576,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,11,'warmup',1639679045285,32,10569918,5589984,555016648,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,13,'measure',1639697711110,16,5573274,2848922,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,15,'measure',1639704108731,12,4465828,2055415,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,17,'measure',1639722144623,12,4886236,2147487,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,19,'measure',1639727863171,20,3446526,3448117,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,21,'measure',1639748554344,12,3121476,3126544,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,23,'measure',1639757463036,8,6131923,2753043,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,25,'measure',1639778056566,8,5450184,2837022,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,27,'measure',1639786200263,8,6853757,2855897,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,29,'measure',1639809356380,8,6771854,2758704,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,31,'measure',1639817686777,8,5078036,2876085,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,33,'measure',1639838041650,8,4624745,2808458,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,35,'measure',1639846023463,8,5428653,2745598,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,37,'measure',1639868910395,12,8117548,4119006,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,39,'measure',1639878727501,4,4228692,1372304,3290602553,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,41,'measure',1639897406320,16,5967664,3123577,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,43,'measure',1639905079964,4,3758501,1356825,3290602553,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,45,'measure',1639922417196,8,6043156,2856067,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,47,'measure',1639930720803,4,4673477,1420925,3290602553,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,49,'measure',1639947257243,12,3895026,2459693,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,51,'measure',1639954909077,8,4025100,2164751,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,53,'measure',1639972228005,12,9743728,4217510,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,55,'measure',1639983571273,4,3350675,1299797,3290602553,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,57,'measure',1640000566133,12,3252752,3257709,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,59,'measure',1640009632991,8,7960703,2838504,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,61,'measure',1640030630069,8,5422702,2757822,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,63,'measure',1640041464062,8,4047763,2735701,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,65,'measure',1640059594482,8,3337430,2740549,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,67,'measure',1640067807519,8,3759172,2732826,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,69,'measure',1640084114989,12,8244836,4079481,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,71,'measure',1640093903120,8,6774338,2780794,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,73,'measure',1640115652269,12,3098753,3101808,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,75,'measure',1640123578617,4,5253755,1461651,3290602553,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,77,'measure',1640142186573,8,6444078,2726914,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,79,'measure',1640151511475,4,3742521,1382173,3290602553,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,81,'measure',1640172691666,12,3089636,3095014,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,83,'measure',1640181408678,12,5726172,2804109,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,85,'measure',1640200100371,12,3030385,3034522,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,87,'measure',1640209621872,8,6035442,2741462,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,89,'measure',1640231972338,12,3985145,3993961,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(44,91,'measure',1640241721056,8,6384236,2688402,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(45,0,'first',1640399072505,1,2194,5049,1207998042,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(45,1,'measure',1640399106759,1,632,2404,3617603694,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(45,2,'measure',1640399128129,1,552,2264,4172088243,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(45,3,'measure',1640399148648,1,611,2314,3477136435,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(45,4,'measure',1640399168856,1,451,2105,1207998042,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,0,'first',1640456432264,1,11081,13455,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,1,'warmup',1640456479052,4566,19902163,3893553,2931496264,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,2,'warmup',1640476436850,4032,5028663,3471852,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,3,'warmup',1640481550392,3360,10903734,2911471,2442173192,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,4,'warmup',1640492562259,4704,6791400,4030440,4278035928,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,5,'warmup',1640499431585,2016,5592430,1812500,606310456,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,6,'warmup',1640505102923,4032,7646284,3485827,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,7,'warmup',1640512844836,4032,7481695,3476259,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,8,'warmup',1640520408074,2688,8133257,2329468,3671725472,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,10,'measure',1640630722388,3360,3188801,2965030,2442173192,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,12,'measure',1640649540027,3360,9084872,2975550,2442173192,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,14,'measure',1640659344459,3360,3274603,2915018,2442173192,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,16,'measure',1640676223371,4032,3545571,3547954,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,18,'measure',1640687792914,4032,3481852,3485066,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,20,'measure',1640703858451,4032,3322442,3263842,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,22,'measure',1640707801006,3360,4747114,2729218,2442173192,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,24,'measure',1640725883016,2688,3915966,2428404,3671725472,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,26,'measure',1640730497502,2016,5792706,1795526,606310456,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,28,'measure',1640743815154,4032,3235359,3227854,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,30,'measure',1640750607706,4032,3223497,3224928,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,32,'measure',1640764736099,4032,3181338,3182720,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,34,'measure',1640768561334,2016,3517498,1614748,606310456,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,36,'measure',1640781085197,4032,5297317,3268351,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,38,'measure',1640787029258,4032,3234087,3235519,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,40,'measure',1640799017335,1344,3889425,1126903,1835862736,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,42,'measure',1640803540871,4032,4944395,3215221,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,44,'measure',1640821612030,3360,7556675,2685095,2442173192,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,46,'measure',1640829829845,4032,5276809,3320486,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,48,'measure',1640844366654,4032,3202888,3204319,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,50,'measure',1640852841642,1344,7365888,1110874,1835862736,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,52,'measure',1640873248292,4032,7569059,3263200,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,54,'measure',1640881457732,3360,6778967,2775376,2442173192,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,56,'measure',1640896401855,4032,3231221,3232683,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,58,'measure',1640904679954,4032,3161310,3162671,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,60,'measure',1640926666708,3360,3167812,2718039,2442173192,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,62,'measure',1640930715513,4032,3424624,3234056,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,64,'measure',1640946707281,4032,3245428,3184312,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,66,'measure',1640951843306,3360,4590031,2687180,2442173192,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,68,'measure',1640966415741,2688,3807883,2100599,3671725472,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,70,'measure',1640970809413,4032,3242212,3172930,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,72,'measure',1640985143632,4032,3285894,3119741,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,74,'measure',1640989022448,4032,3256159,3152082,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,76,'measure',1641003416059,4032,3320278,3269623,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,78,'measure',1641010620403,1344,3840544,1055931,1835862736,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,80,'measure',1641024176813,4032,3118059,3119882,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,82,'measure',1641032455403,2688,5119163,2101841,3671725472,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,84,'measure',1641052627993,4032,3074687,3076109,1212620912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,86,'measure',1641058192051,2688,6089824,2079180,3671725472,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(46,88,'measure',1641078418543,2688,4180091,2117823,3671725472,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,0,'first',1640556416691,1,436158,439043,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,1,'warmup',1640556892623,11,7838023,3874858,2288472956,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,2,'warmup',1640564810146,10,7512392,3521795,1168090585,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,3,'warmup',1640572389052,16,5467496,5473055,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,4,'warmup',1640577913856,10,5319319,3461341,2400020292,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,5,'warmup',1640583298317,4,5376375,1533616,3290602553,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,6,'warmup',1640588738021,10,7471375,3450482,1168090585,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,7,'warmup',1640596277554,8,8529951,2837272,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,8,'warmup',1640604874971,8,5124292,2782458,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,9,'warmup',1640610061400,6,7872728,2113174,3404385035,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,10,'warmup',1640617998660,6,6191584,2159459,2172455328,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,11,'measure',1640634263200,10,3625591,3551671,2400020292,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,12,'measure',1640644055619,8,4686411,2729839,2286237810,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,13,'measure',1640664940105,10,5223548,3492039,1168090585,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,14,'measure',1640672039543,10,3382675,3386020,2400020292,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,15,'measure',1640691382788,10,3265456,3163093,1168090585,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,16,'measure',1640700041040,17,3104113,3106777,2544455655,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,17,'measure',1640712635315,15,4379796,3719455,2305528289,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,18,'measure',1640720070843,12,3753050,3757918,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,19,'measure',1640736397630,18,3349573,3352337,391290806,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,20,'measure',1640739865515,18,3291394,3294759,3454328395,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,21,'measure',1640753910962,12,6558313,2507534,1281873067,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,22,'measure',1640760574111,18,3165829,3167771,391290806,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,23,'measure',1640772153182,18,3249786,3252080,3454328395,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,24,'measure',1640775470765,15,4934928,2750648,389055660,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,25,'measure',1640790362079,9,4712880,1961821,2174690474,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,26,'measure',1640795137387,18,3228767,3230609,391290806,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,27,'measure',1640810482012,15,3179635,3003984,2430673173,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,28,'measure',1640816299865,18,3175276,3177880,1412710882,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,29,'measure',1640835214777,15,3027128,3029782,1284108213,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,30,'measure',1640840055998,18,3203509,3205742,3454328395,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,31,'measure',1640860308168,18,3351066,3353220,391290806,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,32,'measure',1640866361163,12,6240476,2211377,1281873067,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,33,'measure',1640888331576,12,4146198,2251703,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,34,'measure',1640892567412,18,3175748,3177579,3454328395,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,35,'measure',1640912046532,18,3233015,3194371,391290806,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,36,'measure',1640920055706,18,3236150,3239346,3454328395,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,37,'measure',1640934204738,12,6547613,2553008,1281873067,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,38,'measure',1640940846838,18,5089257,3223827,391290806,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,39,'measure',1640957752741,12,4569852,2509247,1281873067,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,40,'measure',1640962372547,14,3184434,2845738,163725842,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,41,'measure',1640974109764,16,6499973,2897474,277508324,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,42,'measure',1640980674549,20,3864259,3503271,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,43,'measure',1640992325254,20,3532316,3497820,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,44,'measure',1640995909938,20,3476001,3460170,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,45,'measure',1641014569080,20,3603309,3587318,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,46,'measure',1641020050934,20,3474658,3477682,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,47,'measure',1641037649616,12,6872041,2862829,1281873067,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,48,'measure',1641044587320,16,7404580,2955964,277508324,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,49,'measure',1641064361904,20,3579184,3541172,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(47,50,'measure',1641072035198,20,3568944,3571839,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,0,'first',1641174638849,1,215494,217397,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,1,'warmup',1641174879049,9,16056510,1974032,2174690474,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,2,'warmup',1641190988027,4,13207977,1253099,3290602553,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,3,'warmup',1641204239746,16,27881632,2997630,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,4,'warmup',1641232164328,12,11094262,2276399,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,6,'measure',1641332381682,20,3385100,3386813,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,8,'measure',1641356824123,20,7699283,3693145,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,10,'measure',1641365415819,16,6851392,2817254,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,12,'measure',1641385180145,20,7547798,3396268,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,14,'measure',1641393518546,16,6705048,2699150,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,16,'measure',1641413041759,20,11721749,3703877,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,18,'measure',1641425590839,20,3431146,3413372,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,20,'measure',1641445253834,16,7314031,3322120,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,22,'measure',1641453328942,16,12214663,3327401,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,24,'measure',1641474359542,16,3969646,2801074,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,26,'measure',1641479263291,8,3015918,1390608,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,28,'measure',1641500300815,20,3357268,3358929,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,30,'measure',1641509558571,16,9339790,2839494,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,32,'measure',1641533276513,16,4917354,2812265,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,34,'measure',1641539035225,8,5473638,1430042,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,36,'measure',1641559877202,20,3465150,3459248,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,38,'measure',1641567347775,4,4742236,738516,3290602553,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,40,'measure',1641581465969,16,5716183,2786496,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,42,'measure',1641587966523,4,4745021,740698,3290602553,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,44,'measure',1641608686220,20,3589162,3360342,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,46,'measure',1641613027043,20,6695169,3391500,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,48,'measure',1641636800359,20,3525503,3434562,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,50,'measure',1641641110804,16,6992396,2848633,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,52,'measure',1641660596968,20,7632758,3490556,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,54,'measure',1641669034726,20,11529297,3583401,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,56,'measure',1641689503813,16,5019746,2728488,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,58,'measure',1641695266764,8,5425288,1419372,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,60,'measure',1641717391496,16,4893299,2790703,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,62,'measure',1641723053007,8,5399659,1387131,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,64,'measure',1641745278118,16,10121947,2802395,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,66,'measure',1641756244690,20,3419815,3421547,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,68,'measure',1641772959945,16,7255470,2747682,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,70,'measure',1641781031887,8,3007953,1378446,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,72,'measure',1641801200691,20,5516979,3513831,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,74,'measure',1641807453430,4,3724266,734548,3290602553,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,76,'measure',1641827169324,16,3131585,3005917,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,78,'measure',1641833452531,16,6719194,2706416,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,80,'measure',1641857372481,4,6933166,875081,3290602553,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,82,'measure',1641865182742,16,7080602,2871788,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(48,84,'measure',1641885316420,16,5177292,2995098,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,0,'first',1641268476695,1,8937,10920,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,1,'warmup',1641268532089,4946,19881054,3880569,2006126191,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,2,'warmup',1641288453429,4991,23899802,3911605,2711271133,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,3,'warmup',1641312399258,4991,17399469,3910473,794798504,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,5,'measure',1641336560290,4278,3300571,3302483,189696215,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,7,'measure',1641348638928,4278,3272478,3274612,2231313728,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,9,'measure',1641372946937,4278,7335971,3326420,3252733804,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,11,'measure',1641380912038,4278,3294270,3296292,1211116291,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,13,'measure',1641400905523,4278,6874626,3360002,189696215,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,15,'measure',1641408457249,3565,3369852,2809208,2647631515,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,17,'measure',1641429669100,3565,6748669,2747793,606014002,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,19,'measure',1641437064663,4278,7290956,3298848,2231313728,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,21,'measure',1641466295375,4278,3316201,3302645,3252733804,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,23,'measure',1641470207123,4278,3262781,3255685,1211116291,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,25,'measure',1641482923758,2139,5653204,1666255,3942289127,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,27,'measure',1641489182608,4278,9779815,3249755,189696215,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,29,'measure',1641519729590,1426,4595149,1111966,1083837055,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,31,'measure',1641524953790,4278,7322176,3325287,3252733804,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,33,'measure',1641546926879,4278,3269964,3271496,1211116291,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,35,'measure',1641552619948,2852,6354180,2166253,1147476673,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,37,'measure',1641572757413,2852,4085314,2155994,1147476673,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,39,'measure',1641577439867,2852,3260145,2201198,1147476673,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,41,'measure',1641593516274,3565,4943263,2738327,2647631515,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,43,'measure',1641599082866,2139,8752468,1688267,1563794460,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,45,'measure',1641620365990,4278,3363850,3276154,1211116291,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,47,'measure',1641626723366,2139,4813730,1656186,3942289127,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,49,'measure',1641648825446,2852,5428433,2207490,1147476673,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,51,'measure',1641654926230,1426,4787832,1128848,63639618,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,53,'measure',1641681254508,4278,3533207,3366543,189696215,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,55,'measure',1641685376311,2139,3343282,1645025,542374384,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,57,'measure',1641704841314,4278,3300251,3301701,2231313728,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,59,'measure',1641708759764,4278,7803548,3307004,3252733804,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,61,'measure',1641729121059,4278,6272516,3280412,1211116291,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,63,'measure',1641740096047,2852,4095793,2183144,1147476673,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,65,'measure',1641760322098,2852,3139199,2198273,1147476673,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,67,'measure',1641764097009,1426,7994135,1119459,2105257131,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,69,'measure',1641784699417,4278,7486774,3325376,1211116291,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,71,'measure',1641792833144,4278,7407486,3293387,189696215,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,73,'measure',1641811864244,4278,3311302,3304067,2231313728,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,75,'measure',1641819289353,4278,3292216,3286023,3252733804,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,77,'measure',1641840862190,4278,7276740,3276484,1211116291,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,79,'measure',1641848922510,4278,7344257,3279019,189696215,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,81,'measure',1641872956084,4278,3308256,3309587,2231313728,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(49,83,'measure',1641876868122,4278,7330992,3330416,3252733804,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(50,0,'first',1643272346845,1,1173,2776,1207998042,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(50,1,'warmup',1643272368254,36941,27004897,8158902,436789080,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(50,2,'warmup',1643299421823,24915,33894963,5737620,1822777176,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(50,3,'warmup',1643333356961,24915,18431815,6585100,4232382828,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(50,4,'warmup',1643351833550,49830,19161303,11229931,3231537062,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(50,5,'warmup',1643371045439,24915,14565212,7160180,1822777176,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(50,6,'warmup',1643385668941,24915,14439326,6208295,4232382828,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(50,7,'warmup',1643400159192,49830,22714659,12070968,3231537062,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(50,8,'warmup',1643422917314,24915,12441198,5741658,1822777176,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(50,9,'warmup',1643435407203,24915,15340246,5695292,4232382828,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(50,10,'warmup',1643450791852,24915,12511350,6285778,1963244435,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(50,11,'measure',1644670656146,2242350,1004638581,511855052,1239975047,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(51,0,'first',1646915972435,1,1382,3256,1207998042,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(51,1,'warmup',1646916017980,30594,43126850,7467454,2563625569,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(51,2,'warmup',1646959191748,25245,17940584,5925333,1061132213,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(51,3,'warmup',1646977181063,25245,15381783,6197903,3086961116,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(51,4,'warmup',1646992608603,25245,14597062,6569802,1201599472,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(51,5,'warmup',1647007258455,25245,22500098,7664374,1756084021,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(51,6,'warmup',1647029809928,25245,10073967,7335047,1061132213,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(51,7,'warmup',1647039946162,25245,24606168,7396602,3086961116,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(51,8,'warmup',1647064593557,25245,15551282,6605358,1201599472,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(51,9,'measure',1648390375037,2070090,1001561940,491351886,3198831906,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,0,'first',1650833384029,1,296857,299402,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,1,'warmup',1650833710942,10,12083567,2930746,146670509,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,2,'warmup',1650845871884,9,19143711,3137224,133072961,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,3,'warmup',1650865074846,18,14064975,6056469,3454328395,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,4,'warmup',1650879194603,9,11163401,3163173,258217845,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,5,'warmup',1650890423277,9,15229638,3220580,133072961,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,6,'measure',1650905731042,27,23164142,9356930,3712546240,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,7,'measure',1650928948915,27,27661309,9428203,3587401356,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,8,'measure',1650956675687,45,30533697,14559345,4103837046,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,9,'measure',1650987304602,27,21158941,9152836,3587401356,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,10,'measure',1651008535599,36,24365526,12346033,3845619201,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,11,'measure',1651032961228,36,24619272,11458550,3845619201,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,12,'measure',1651057637778,42,26218011,11448382,2955036940,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,13,'measure',1651083906484,48,23330374,13469272,832524972,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,14,'measure',1651107331135,36,23711369,11687120,3845619201,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(52,15,'measure',1651131110672,36,28119138,11786485,3845619201,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(53,0,'first',1651204559191,1,384180,388338,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(53,1,'warmup',1651204987044,15,25226311,5240770,1284108213,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(53,2,'warmup',1651230295990,7,18140650,2157387,144435363,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(53,3,'warmup',1651248493316,14,12732554,4736353,2417075625,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(53,4,'measure',1651261322622,21,27409456,7417722,3456563541,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(53,5,'measure',1651288790468,33,27857677,9883958,2821963979,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(53,6,'measure',1651316704861,48,25005908,9775094,832524972,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(53,7,'measure',1651341756995,48,26754338,10076152,832524972,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(53,8,'measure',1651368557640,60,21934456,10945889,2114398039,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(53,9,'measure',1651390541568,48,21873552,9545053,832524972,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(53,10,'measure',1651412457319,48,27393507,13160023,832524972,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(53,11,'measure',1651439905949,24,22265126,7968294,2563746134,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(53,12,'measure',1651462239454,60,20669604,11396665,2114398039,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(53,13,'measure',1651482954332,60,20652140,10933588,2114398039,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,0,'first',1651546908230,1,432141,435256,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,1,'warmup',1651547377230,15,13349211,5249887,1284108213,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,2,'warmup',1651560786083,14,11731036,4950586,163725842,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,3,'warmup',1651572564939,20,14338176,4483039,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,4,'warmup',1651586955173,13,12550503,4082978,3548820398,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,5,'measure',1651599551251,39,34130675,10252629,574307127,NULL,1,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,6,'measure',1651633727992,39,27769602,10212024,2952801794,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,7,'measure',1651661565792,52,24666861,13870081,4123127525,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,8,'measure',1651686328042,65,20541323,12323795,998485960,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,9,'measure',1651706920391,78,26288042,14208944,2505688845,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,10,'measure',1651733282713,52,20765944,11530897,4123127525,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,11,'measure',1651754095575,65,30034801,12030885,103433407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,12,'measure',1651784173998,65,21791048,13127901,998485960,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,13,'measure',1651805999229,52,21302480,9756779,4123127525,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(54,14,'measure',1651827372893,52,20104753,9980889,4123127525,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,0,'first',1651920867275,1,299051,301776,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,1,'warmup',1651921202223,22,15853169,4571194,1428543576,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,2,'warmup',1651937107850,12,15821609,3827097,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,3,'warmup',1651952993579,12,15416879,3427317,1281873067,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,4,'warmup',1651968455584,24,12133521,4375586,2563746134,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,5,'warmup',1651980632105,24,9862551,4280168,2563746134,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,6,'measure',1651990546764,48,20257891,8684667,832524972,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,7,'measure',1652010854999,36,25435354,7074508,3845619201,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,8,'measure',1652036333203,36,20481661,6372641,3845619201,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,9,'measure',1652056882681,48,20479076,8486625,832524972,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,10,'measure',1652077407853,72,24669657,12655084,3396271106,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,11,'measure',1652102124758,48,22210113,8483369,832524972,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,12,'measure',1652124379405,72,28008851,13507945,3396271106,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,13,'measure',1652152430655,72,25199301,13009500,3396271106,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,14,'measure',1652177696901,48,21928786,9907522,832524972,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(55,15,'measure',1652199672354,60,30448247,13063552,2114398039,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,0,'first',1652276641998,1,400531,404008,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,1,'warmup',1652277080160,15,12368602,4372130,1284108213,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,2,'warmup',1652289499667,15,12623981,4642047,2430673173,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,3,'warmup',1652302182228,8,6328652,2326473,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,4,'warmup',1652308557497,16,16969782,4918385,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,5,'warmup',1652325584448,8,10604362,2611068,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,6,'warmup',1652336264362,16,8913680,4918125,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,7,'measure',1652345252612,38,24138050,9415218,685854463,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,8,'measure',1652369437109,30,25684681,9162943,3714781386,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,9,'measure',1652395214063,40,20098161,9273422,2841254458,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,10,'measure',1652415357760,39,24479890,7151563,574307127,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,11,'measure',1652439882535,52,22106559,10117606,4123127525,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,12,'measure',1652462042243,65,21573680,11469200,3376980627,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,13,'measure',1652483660055,39,21680049,7640000,574307127,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,14,'measure',1652505396390,39,22090329,11009018,2952801794,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,15,'measure',1652527540068,26,24844925,8421094,424178833,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(56,16,'measure',1652552440818,52,22226895,12460350,4123127525,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,0,'first',1652608824636,1,230261,232486,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,1,'warmup',1652609085125,19,11769308,3724605,279743470,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,2,'warmup',1652620900599,18,16362494,5510014,3454328395,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,3,'warmup',1652637329928,9,11300919,3005316,258217845,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,4,'warmup',1652648689657,9,13288116,3009224,133072961,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,5,'warmup',1652662034461,9,10907060,3066513,1279637921,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,6,'warmup',1652673001022,9,12693251,3040131,2174690474,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,7,'measure',1652685751410,27,24940115,8929727,1670928727,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,8,'measure',1652710758570,27,20937837,8930639,2565981280,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,9,'measure',1652731772629,27,26964672,8990391,3712546240,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,10,'measure',1652758805099,27,21779185,8847254,3587401356,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,11,'measure',1652780634267,27,20928259,8830551,1670928727,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,12,'measure',1652801622057,27,21227250,9042358,2565981280,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,13,'measure',1652822907756,36,20205222,11781054,3845619201,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,14,'measure',1652843170006,27,22085278,8974684,3712546240,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,15,'measure',1652865304777,36,24011442,11762260,3845619201,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(57,16,'measure',1652889368978,36,23732740,11695213,3845619201,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,0,'first',1652996522343,1,372038,375184,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,1,'warmup',1652996929978,15,16959944,4977205,1284108213,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,2,'warmup',1653013945236,7,7753304,2355296,144435363,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,3,'warmup',1653021748664,7,10359743,2408938,19290479,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,4,'warmup',1653032167258,14,12602851,4624953,1395655549,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,5,'warmup',1653044818810,7,6882601,2361369,144435363,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,6,'warmup',1653051753078,7,9281010,2411333,19290479,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,7,'measure',1653061087177,28,20594592,9211408,1559381391,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,8,'measure',1653081730692,28,20290903,8998255,1559381391,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,9,'measure',1653102086697,21,22779130,6776090,1540090912,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,10,'measure',1653124920139,35,24030678,10997786,1578671870,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,11,'measure',1653149024065,59,25796450,13807426,2225945375,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,12,'measure',1653174870699,52,24213572,12057534,4123127525,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,13,'measure',1653199138963,52,27485359,13496564,4123127525,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,14,'measure',1653226690396,39,25611944,11029304,3847854347,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,15,'measure',1653252366160,26,20595324,8511342,1445598909,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(58,16,'measure',1653273027087,39,22430146,11031679,2952801794,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,0,'first',1653333093243,1,394841,397746,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,1,'warmup',1653333525924,17,12308790,4302430,165960988,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,2,'warmup',1653345889316,20,8400599,4348866,3568110877,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,3,'warmup',1653354335761,11,9959482,1958062,1393420403,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,4,'warmup',1653364337503,22,11936912,4375687,1428543576,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,5,'warmup',1653376337823,22,16098899,4121791,408346139,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,6,'warmup',1653392488820,22,8087200,4032023,1428543576,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,7,'measure',1653400624842,50,26185972,10131019,1967727530,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,8,'measure',1653426864484,26,24462899,8289766,424178833,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,9,'measure',1653451397104,26,21819941,7972683,3698948692,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,10,'measure',1653473285173,39,24467287,10424411,3847854347,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,11,'measure',1653497808996,39,21575713,11157947,699452011,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,12,'measure',1653519446345,39,32152083,13346573,574307127,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,13,'measure',1653551665473,26,22286636,10270454,2677528616,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,14,'measure',1653574009768,26,21324562,9235562,1445598909,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,15,'measure',1653595382160,52,30447826,14347088,4123127525,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(59,16,'measure',1653625887443,39,22017141,12777093,2952801794,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,0,'first',1653688444371,1,1008051,433493,3288367407,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,1,'warmup',1653689492448,9,5266299,2446399,2174690474,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,2,'warmup',1653694796998,8,10558977,2551394,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,3,'warmup',1653705422891,16,12129824,4140134,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,4,'warmup',1653717598310,16,8784909,4785085,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,5,'warmup',1653726446588,8,10665548,2656632,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,6,'warmup',1653737172729,16,9164311,5148196,277508324,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,7,'warmup',1653746387855,8,10208420,2202119,2286237810,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,8,'measure',1653756647852,47,20517998,8499270,944072308,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,9,'measure',1653777248746,52,21192274,9172223,4123127525,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,10,'measure',1653798498117,65,27399367,11410860,998485960,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,11,'measure',1653825946566,52,22899046,9149608,4123127525,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,12,'measure',1653848889294,65,23657348,11589765,3376980627,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,13,'measure',1653872596435,52,23999820,9304671,4123127525,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,14,'measure',1653896642662,78,25664844,13569921,3527108921,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,15,'measure',1653922352701,52,27231733,9975869,4123127525,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,16,'measure',1653949646790,39,27320469,12557262,3847854347,NULL,0,1,NULL,NULL);
INSERT INTO "samples" VALUES(60,17,'measure',1653977036881,52,30758989,14387505,4123127525,NULL,0,1,NULL,NULL);
CREATE TABLE steps (
  result_id INTEGER PRIMARY KEY REFERENCES results,
  ratio REAL NOT NULL,            -- of time, to the baseline
  cause TEXT
);
CREATE INDEX results_by_cell ON results (device_id, cell_id);
CREATE INDEX processes_by_result ON processes (result_id);
CREATE INDEX readings_by_process ON readings (process_id);
CREATE INDEX alerts_by_result ON alerts (result_id);
COMMIT;
