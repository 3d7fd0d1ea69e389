<component>
  <implementation name="main" source="main.cpp, random_program.cpp, features.cpp, refusals.cpp, faults.cpp" flags="-std=c++17 -O0"/>
</component>
